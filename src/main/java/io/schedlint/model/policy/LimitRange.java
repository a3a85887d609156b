package io.schedlint.model.policy;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import java.util.List;

public record LimitRange(String namespace, String name, List<Item> items) implements ClusterObject {
    /**
     * One entry, as written: the accessors that end in "InEffect" add what the API server defaults.
     *
     * @param type Container, Pod or PersistentVolumeClaim
     */
    public record Item(
            String type,
            Resources min,
            Resources max,
            Resources defaultLimit,
            Resources defaultRequest,
            Resources maxRatio) {

        public Resources defaultLimitInEffect() {
            return defaultLimit.orElse(max);
        }

        public Resources defaultRequestInEffect() {
            return defaultRequest.orElse(defaultLimitInEffect()).orElse(min);
        }
    }

    @Override
    public ObjectKey key() {
        return new ObjectKey(Kind.LIMIT_RANGE, namespace, name);
    }

    public LimitRange without(String resource) {
        return new LimitRange(
                namespace,
                name,
                items.stream()
                        .map(item -> new Item(
                                item.type,
                                item.min.without(resource),
                                item.max.without(resource),
                                item.defaultLimit.without(resource),
                                item.defaultRequest.without(resource),
                                item.maxRatio.without(resource)))
                        .toList());
    }
}
