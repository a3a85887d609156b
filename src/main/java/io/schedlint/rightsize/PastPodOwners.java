package io.schedlint.rightsize;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the workload that owns or owned a pod in one namespace. For a deleted pod, it goes by the generated name. */
final class PastPodOwners {
    /** The API server truncates a longer {@code generateName}, and adds five characters. */
    private static final int LONGEST_PREFIX = 58;

    private final ClusterView view;
    private final TopLevelWorkloads workloads;
    private final String namespace;
    private final Map<String, List<TopLevelWorkload>> byName;
    private final Map<String, List<WorkloadName>> known = new HashMap<>();

    PastPodOwners(ClusterView view, String namespace, List<TopLevelWorkload> controllers) {
        this.view = view;
        this.namespace = namespace;
        workloads = new TopLevelWorkloads(view);
        byName = controllers.stream()
                .collect(Collectors.groupingBy(topLevel -> topLevel.name().name()));
    }

    /** Returns several workloads if the name is ambiguous. The pod's usage then counts for each, which errs upwards. */
    List<WorkloadName> of(String pod) {
        return known.computeIfAbsent(pod, this::find);
    }

    private List<WorkloadName> find(String name) {
        Pod pod = view.find(new ObjectKey(Kind.POD, namespace, name), Pod.class);
        if (pod != null) {
            return List.of(workloads.topLevelNameOf(Owners.controllerOf(view, pod)));
        }
        if (name.length() == LONGEST_PREFIX + 5 && name.charAt(LONGEST_PREFIX - 1) != '-') {
            List<WorkloadName> cut = startingAs(name.substring(0, LONGEST_PREFIX));
            if (!cut.isEmpty()) {
                return cut;
            }
        }
        // db-0 and agent-x7k2p have one suffix, web-5b8f7c9d6c-x7k2p has two, and a run of an indexed CronJob three.
        String stem = withoutSuffix(name);
        List<WorkloadName> found = named(stem, false);
        if (found.isEmpty() && !name.matches(".*-\\d{1,4}")) {
            found = named(withoutSuffix(stem), true);
        }
        return found.isEmpty() && stem.matches(".*-\\d{8,}-\\d+")
                ? named(withoutSuffix(withoutSuffix(stem)), true)
                : found;
    }

    /** @param isIndirect if workloads share the name, whether to prefer those that create pods through another kind */
    private List<WorkloadName> named(String name, boolean isIndirect) {
        List<TopLevelWorkload> all = byName.getOrDefault(name, List.of());
        List<TopLevelWorkload> fitting = all.stream()
                .filter(topLevel -> (WorkloadKinds.of(topLevel.parts().get(0)).child() != null) == isIndirect)
                .toList();
        return (fitting.isEmpty() ? all : fitting)
                .stream().map(TopLevelWorkload::name).toList();
    }

    /** Matches a name that was truncated within the workload's name, or within the hash that follows it. */
    private List<WorkloadName> startingAs(String prefix) {
        return byName.values().stream()
                .flatMap(List::stream)
                .map(TopLevelWorkload::name)
                .filter(workload ->
                        workload.name().startsWith(prefix) || workload.name().equals(withoutSuffix(prefix)))
                .toList();
    }

    private static String withoutSuffix(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('-')));
    }
}
