package io.schedlint.cluster;

import io.schedlint.model.ObjectKey;
import java.util.HashMap;
import java.util.Map;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** The injections seen on each workload's pods, and their sums. */
final class Injections {
    static final Injections NONE = new Injections(HashTreePMap.empty());

    private static final String EVERYWHERE = "";

    private final PMap<ObjectKey, Injection> byWorkload;
    private final Lazy<Map<String, Injection>> sums = new Lazy<>(this::sum);

    private Injections(PMap<ObjectKey, Injection> byWorkload) {
        this.byWorkload = byWorkload;
    }

    Injections with(ObjectKey workload, Injection seen) {
        if (seen.equals(byWorkload.getOrDefault(workload, Injection.NONE))) {
            return this;
        }
        return new Injections(
                seen.equals(Injection.NONE) ? byWorkload.minus(workload) : byWorkload.plus(workload, seen));
    }

    Injection in(String namespace) {
        return sums.get().getOrDefault(namespace, Injection.NONE);
    }

    Injection anywhere() {
        return in(EVERYWHERE);
    }

    private Map<String, Injection> sum() {
        Map<String, Injection> result = new HashMap<>();
        byWorkload.forEach((workload, seen) -> {
            result.merge(workload.namespace(), seen, Injection::plus);
            result.merge(EVERYWHERE, seen, Injection::plus);
        });
        return result;
    }
}
