package io.schedlint.cluster;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.device.DeviceNeeds;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.Workload;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap used by a changing set of objects. It walks their record components by reflection, so new fields
 * are counted automatically, as is anything that a reader copies for each part of an object.
 */
public final class HeapFootprint {
    private static final int OBJECT_BYTES = 24;
    private static final int ENTRY_BYTES = 40;
    private static final int REFERENCE_BYTES = 4;

    /** Reviews in every namespace must test such a term, so this weight limits a namespace to about a thousand. */
    private static final int WEIGHT_OF_CROSS_NAMESPACE_TERM = 128;

    private static final ClassValue<List<Field>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = Stream.of(type.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive())
                    .toList();
            fields.forEach(field -> field.setAccessible(true));
            return fields;
        }
    };

    /** How many of the objects use each shared part; null where one object is measured alone. */
    private final @Nullable IdentityHashMap<Object, Integer> users;

    private long bytes;

    HeapFootprint() {
        this(new IdentityHashMap<>(4));
    }

    private HeapFootprint(@Nullable IdentityHashMap<Object, Integer> users) {
        this.users = users;
    }

    /** The size of one object, as if it shared nothing with others. */
    public static long of(ClusterObject object) {
        return new HeapFootprint(null).size(object, 1);
    }

    long bytes() {
        return bytes;
    }

    /** @param before the same instance that was added */
    void replace(@Nullable ClusterObject before, @Nullable ClusterObject after) {
        // Adding before subtracting avoids walking the parts that both share.
        bytes += size(after, 1);
        bytes -= size(before, -1);
    }

    /** @param change 1 if the value gains a user, and -1 if it loses one */
    private long size(@Nullable Object value, int change) {
        if (value instanceof String text) {
            return text.isEmpty() ? 0 : OBJECT_BYTES + text.length();
        }
        if (value == null || value instanceof Kind || hasOtherUsers(value, change)) {
            return 0;
        }
        if (value instanceof Map<?, ?> map) {
            long size = (long) ENTRY_BYTES * map.size();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                size += size(entry.getKey(), change) + size(entry.getValue(), change);
            }
            return size;
        }
        if (value instanceof Collection<?> elements) {
            long size = 0;
            for (Object element : elements) {
                size += REFERENCE_BYTES + size(element, change);
            }
            return size;
        }
        if (value instanceof Manifest manifest) {
            return manifest.bytes();
        }
        if (value instanceof Object[] array) {
            return size(Arrays.asList(array), change);
        }
        return value instanceof Record || value instanceof PastRevision ? sizeOfComponents(value, change) : 0;
    }

    private long sizeOfComponents(Object value, int change) {
        long size = OBJECT_BYTES;
        try {
            for (Field component : COMPONENTS.get(value.getClass())) {
                size += REFERENCE_BYTES + size(component.get(value), change);
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return users != null && value instanceof AffinityTerm term && term.crossesNamespaces()
                ? WEIGHT_OF_CROSS_NAMESPACE_TERM * size
                : size;
    }

    /** A shared part counts when it gets its first user, and until it loses its last. */
    private boolean hasOtherUsers(Object value, int change) {
        if (users == null || !mayBeShared(value)) {
            return false;
        }
        int before = users.getOrDefault(value, 0);
        if (before + change == 0) {
            users.remove(value);
        } else {
            users.put(value, before + change);
        }
        return before > 0 && before + change > 0;
    }

    /** The parts that replicas, or a Deployment's old ReplicaSets, have in common. */
    private static boolean mayBeShared(Object value) {
        return value instanceof PodSpec
                || value instanceof Sizing
                || value instanceof PodRules
                || value instanceof DeviceNeeds
                || value instanceof String[]
                || (value instanceof Workload common && common.name().isEmpty())
                || (value instanceof List<?> list && !list.isEmpty() && list.get(0) instanceof Toleration)
                || (value instanceof Map<?, ?> labels
                        && !labels.isEmpty()
                        && labels.values().iterator().next() instanceof String);
    }
}
