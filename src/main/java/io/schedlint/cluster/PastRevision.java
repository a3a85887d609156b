package io.schedlint.cluster;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.workload.Fingerprint;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Template;
import io.schedlint.model.workload.Workload;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A compact form, a sixth of the size, of an owned workload with zero replicas, such as an old ReplicaSet. By default
 * each Deployment has ten. It stores what differs from its siblings and shares the rest with them. Only the selector is
 * lost, which matters only to a workload that is being created.
 */
final class PastRevision implements ClusterObject {
    private static final int MOST_COMPARED = 12;
    private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{32}");

    /** The part shared with siblings: the workload without its name, labels and digest. */
    private final Workload common;

    private final String name;
    private final long digestStart;
    private final long digestEnd;

    /** Alternating keys and values, sorted by key. Null stands for the template hash, so siblings can share this. */
    private final @Nullable String[] labels;

    /** The template hash; null if it is the name's suffix, as it is for a Deployment's ReplicaSets. */
    private final byte @Nullable [] hash;

    private PastRevision(Workload common, @Nullable String[] labels, String hash, Workload workload) {
        this.hash = hash.equals(hashIn(workload.name())) ? null : hash.getBytes(StandardCharsets.UTF_8);
        this.common = common;
        this.labels = labels;
        name = workload.name();
        String digest = workload.template().revision().digest().text();
        digestStart = HexFormat.fromHexDigitsToLong(digest, 0, 16);
        digestEnd = HexFormat.fromHexDigitsToLong(digest, 16, 32);
    }

    static boolean suits(Workload workload) {
        return workload.owner() != null
                && workload.manifest() == null
                && workload.podSets().size() == 1
                && Objects.equals(workload.replicas(), 0)
                && DIGEST.matcher(workload.template().revision().digest().text())
                        .matches();
    }

    static PastRevision of(Workload workload, List<ClusterObject> siblings) {
        Workload common = restated(workload, "", Map.of(), Fingerprint.NONE);
        String hash = workload.template().labels().getOrDefault(Labels.TEMPLATE_HASH, hashIn(workload.name()));
        @Nullable
        String[] labels = new TreeMap<>(workload.template().labels())
                .entrySet().stream()
                        .flatMap(label ->
                                Stream.of(label.getKey(), label.getValue().equals(hash) ? null : label.getValue()))
                        .toArray(String[]::new);
        for (ClusterObject sibling : siblings.subList(Math.max(0, siblings.size() - MOST_COMPARED), siblings.size())) {
            if (sibling instanceof PastRevision past) {
                common = past.common.equals(common) ? past.common : common;
                labels = Arrays.equals(past.labels, labels) ? past.labels : labels;
            }
        }
        return new PastRevision(common, labels, hash, workload);
    }

    private static String hashIn(String name) {
        return name.substring(name.lastIndexOf('-') + 1);
    }

    /** Any other object is given back as it is. */
    static @Nullable ClusterObject unpacked(@Nullable ClusterObject stored) {
        return stored instanceof PastRevision past ? past.unpacked() : stored;
    }

    static <T> List<T> unpacking(List<ClusterObject> stored, Class<T> type) {
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                return Objects.requireNonNull(type.cast(PastRevision.unpacked(stored.get(index))));
            }

            @Override
            public int size() {
                return stored.size();
            }
        };
    }

    Owner owner() {
        return Objects.requireNonNull(common.owner());
    }

    @Override
    public ObjectKey key() {
        return new ObjectKey(common.kind(), common.namespace(), name);
    }

    private Workload unpacked() {
        Map<String, String> map = new HashMap<>();
        String own = hash == null ? hashIn(name) : new String(hash, StandardCharsets.UTF_8);
        for (int index = 0; index < labels.length; index += 2) {
            map.put(Objects.requireNonNull(labels[index]), Objects.requireNonNullElse(labels[index + 1], own));
        }
        return restated(
                common,
                name,
                Collections.unmodifiableMap(map),
                Fingerprint.of(
                        HexFormat.of().toHexDigits(digestStart) + HexFormat.of().toHexDigits(digestEnd)));
    }

    private static Workload restated(Workload workload, String name, Map<String, String> labels, Fingerprint digest) {
        Template template = workload.template();
        Revision revision = template.revision();
        return workload.named(name)
                .withTemplate(new Template(
                        labels,
                        template.spec(),
                        template.claims(),
                        template.indexed(),
                        new Revision(digest, revision.restartedAt(), revision.podMark(), revision.isMidRollout()),
                        null,
                        template.unmodelled(),
                        template.traits(),
                        template.probe()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PastRevision past
                && name.equals(past.name)
                && digestStart == past.digestStart
                && digestEnd == past.digestEnd
                && Arrays.equals(labels, past.labels)
                && Arrays.equals(hash, past.hash)
                && common.equals(past.common);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
