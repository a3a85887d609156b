package io.schedlint.cluster;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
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

/**
 * What running pods carry beyond their templates and beyond what Kubernetes itself adds: the work of a mutating
 * webhook or an optional admission plugin.
 *
 * @param toleratesRequestedDevices a toleration named after a resource that the pod requests
 * @param schedulerName empty if it is the template's
 */
public record Injection(
        Set<Toleration> tolerations,
        boolean toleratesRequestedDevices,
        Map<String, String> nodeSelector,
        String schedulerName) {
    public static final Injection NONE = new Injection(Set.of(), false, Map.of(), "");

    static Injection observe(Workload workload, List<Pod> pods, ObjectStore store) {
        if (workload.podSets().size() > 1) {
            // Nothing tells which template a pod came from.
            return NONE;
        }
        PodSpec template = workload.template().spec();
        Injection seen = NONE;
        PodSpec previous = null;
        for (Pod pod : pods) {
            if (pod.isPlaced() && workload.template().revision().made(pod) && !isAlike(pod.spec(), previous)) {
                previous = pod.spec();
                seen = seen.plus(difference(template, previous, store));
            }
        }
        return seen;
    }

    Injection plus(Injection other) {
        Set<Toleration> allTolerations = new HashSet<>(tolerations);
        allTolerations.addAll(other.tolerations);
        Map<String, String> selector = new HashMap<>(other.nodeSelector);
        selector.putAll(nodeSelector);
        return new Injection(
                Set.copyOf(allTolerations),
                toleratesRequestedDevices || other.toleratesRequestedDevices,
                Map.copyOf(selector),
                schedulerName.isEmpty() ? other.schedulerName : schedulerName);
    }

    private static boolean isAlike(PodSpec spec, @Nullable PodSpec other) {
        return other != null
                && spec.nodeRules().tolerations().equals(other.nodeRules().tolerations())
                && spec.nodeRules().nodeSelector().equals(other.nodeRules().nodeSelector())
                && spec.schedulerName().equals(other.schedulerName());
    }

    private static Injection difference(PodSpec template, PodSpec pod, ObjectStore store) {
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
        return new Injection(tolerations, devices, selector, scheduler);
    }
}
