package io.schedlint.cluster;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodAdditions;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.policy.RuntimeClass;
import io.schedlint.model.workload.Workload;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** What each workload's running pods carry beyond their template, and the sums of that. */
final class SeenAdditions {
    static final SeenAdditions NONE = new SeenAdditions(HashTreePMap.empty());

    private static final String EVERYWHERE = "";

    private final PMap<ObjectKey, PodAdditions> byWorkload;
    private final Lazy<Map<String, PodAdditions>> sums = new Lazy<>(this::sum);

    private SeenAdditions(PMap<ObjectKey, PodAdditions> byWorkload) {
        this.byWorkload = byWorkload;
    }

    SeenAdditions with(ObjectKey workload, PodAdditions seen) {
        if (seen.equals(byWorkload.getOrDefault(workload, PodAdditions.NONE))) {
            return this;
        }
        return new SeenAdditions(
                seen.equals(PodAdditions.NONE) ? byWorkload.minus(workload) : byWorkload.plus(workload, seen));
    }

    PodAdditions in(String namespace) {
        return sums.get().getOrDefault(namespace, PodAdditions.NONE);
    }

    PodAdditions anywhere() {
        return in(EVERYWHERE);
    }

    private Map<String, PodAdditions> sum() {
        Map<String, PodAdditions> result = new HashMap<>();
        byWorkload.forEach((workload, seen) -> {
            result.merge(workload.namespace(), seen, PodAdditions::plus);
            result.merge(EVERYWHERE, seen, PodAdditions::plus);
        });
        return result;
    }

    static PodAdditions observe(Workload workload, List<Pod> pods, ObjectStore store) {
        if (workload.podSets().size() > 1) {
            // Nothing tells which template a pod came from.
            return PodAdditions.NONE;
        }
        PodSpec template = workload.template().spec();
        PodAdditions seen = PodAdditions.NONE;
        PodSpec previous = null;
        for (Pod pod : pods) {
            if (pod.isPlaced() && workload.template().revision().made(pod) && !isAlike(pod.spec(), previous)) {
                previous = pod.spec();
                seen = seen.plus(difference(template, previous, store));
            }
        }
        return seen;
    }

    private static boolean isAlike(PodSpec spec, @Nullable PodSpec other) {
        return other != null
                && spec.nodeRules().tolerations().equals(other.nodeRules().tolerations())
                && spec.nodeRules().nodeSelector().equals(other.nodeRules().nodeSelector())
                && spec.schedulerName().equals(other.schedulerName());
    }

    private static PodAdditions difference(PodSpec template, PodSpec pod, ObjectStore store) {
        NodeRules expected = template.nodeRules();
        if (store.get(ObjectKey.of(Kind.RUNTIME_CLASS, template.runtimeClassName())) instanceof RuntimeClass runtime) {
            expected = expected.plusTolerations(runtime.tolerations()).plusSelector(runtime.nodeSelector());
        }
        Set<Toleration> tolerations = new HashSet<>();
        boolean devices = false;
        for (Toleration toleration : pod.nodeRules().tolerations()) {
            // Kubernetes adds tolerations for node conditions by itself.
            if (expected.tolerations().contains(toleration) || toleration.key().startsWith("node.kubernetes.io/")) {
                continue;
            }
            if (pod.sizing().request().has(toleration.key())) {
                devices = true;
            } else {
                tolerations.add(toleration);
            }
        }
        Map<String, String> selector = new HashMap<>(pod.nodeRules().nodeSelector());
        selector.entrySet().removeAll(expected.nodeSelector().entrySet());
        String scheduler = pod.schedulerName().equals(template.schedulerName()) ? "" : pod.schedulerName();
        return new PodAdditions(tolerations, devices, selector, scheduler);
    }
}
