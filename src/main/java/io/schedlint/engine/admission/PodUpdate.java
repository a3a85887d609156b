package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.refusal.Refusal.ImmutableChange;
import io.schedlint.engine.refusal.Refusal.ImmutableChange.Certainty;
import io.schedlint.model.Effort;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The manifest of a pod that exists. Only the fields that the manifest states and the view keeps are compared, because
 * admission has added to the stored pod. New cpu and memory are a resize, which the pod's own node must have room for.
 */
public record PodUpdate(PodSpec applied, Pod stored, int minor) {
    /** The first versions that can resize a container, and a pod's own resources. */
    private static final int CONTAINER_RESIZE = 33;

    private static final int POD_RESIZE = 36;

    private static final List<String> RESIZABLE = List.of(Resources.CPU, Resources.MEMORY);

    /** Returns null unless the workload is a pod that would be applied over a stored one. */
    public static @Nullable PodUpdate of(ClusterView view, Workload workload) {
        Pod stored = workload.isBarePod() ? view.find(workload.key(), Pod.class) : null;
        return stored == null || stored.foreseen() || !UpdateValidation.isUpdate(view, workload)
                ? null
                : new PodUpdate(
                        workload.template().spec(), stored, view.version().minor());
    }

    public boolean isResize() {
        Sizing before = stored.spec().sizing();
        return changesPodLevel()
                || before.allContainers().stream()
                        .anyMatch(container -> !changed(container).isEmpty());
    }

    List<ImmutableChange> refusals() {
        List<ImmutableChange> changes = new ArrayList<>();
        PodSpec before = stored.spec();
        NodeRules rules = applied.nodeRules();
        // Node selectors and affinity may be narrowed for as long as a scheduling gate holds the pod.
        if (before.schedulingGates().isEmpty()) {
            rules.nodeSelector()
                    .forEach((key, value) -> compare(
                            changes,
                            "nodeSelector" + PatchOperation.step(key),
                            before.nodeRules().nodeSelector().getOrDefault(key, ""),
                            value));
            refuseIf(
                    changes,
                    "affinity",
                    !rules.affinity().isEmpty()
                            && !rules.affinity().equals(before.nodeRules().affinity()));
        }
        compare(changes, "nodeName", stored.nodeName(), rules.nodeName());
        compare(
                changes,
                "priorityClassName",
                before.priority().className(),
                applied.priority().className());
        compare(changes, "runtimeClassName", before.runtimeClassName(), applied.runtimeClassName());
        refuseIf(changes, "hostNetwork", applied.hostNetwork() && !before.hostNetwork());
        refuseIf(changes, "volumes", !before.volumes().containsAll(applied.volumes()));
        refuseIf(changes, "schedulingGates", !before.schedulingGates().containsAll(applied.schedulingGates()));
        refuseIf(changes, "resources", changesPodLevel() && minor < POD_RESIZE);
        compareContainers(changes, "containers", applied.sizing().containers());
        compareContainers(changes, "initContainers", applied.sizing().initContainers());
        if (changes.isEmpty() && isResize() && !before.sizing().hasPodLevelResources()) {
            compare(changes, "/status/qosClass", qosClass(before.sizing()), qosClass(resized()));
        }
        return changes;
    }

    /** The pod with its new size, held on its node whatever the node's labels and taints have become. */
    PodSpec onItsNode(PodSpec spec) {
        NodeRules pinned = new NodeRules(stored.nodeName(), Map.of(), List.of(), List.of(Toleration.exists("", "")));
        return spec.withSizing(resized()).withNodeRules(stored.isPlaced() ? pinned : spec.nodeRules());
    }

    private void compareContainers(List<ImmutableChange> changes, String list, List<Container> containers) {
        for (int index = 0; index < containers.size(); index++) {
            Container container = containers.get(index);
            Container before = namesake(container, stored.spec().sizing());
            String path = list + "/" + index;
            if (before == null) {
                refuseIf(changes, path, true);
            } else {
                Set<String> changed = changed(before);
                boolean mayResize = minor >= CONTAINER_RESIZE
                        && RESIZABLE.containsAll(changed)
                        && (list.equals("containers") || container.sidecar());
                refuseIf(changes, path + "/resources", !changed.isEmpty() && !mayResize);
                refuseIf(changes, path + "/ports", !before.hostPorts().containsAll(container.hostPorts()));
            }
        }
    }

    /** The resources of which the manifest gives a stored container another request or limit. */
    private Set<String> changed(Container before) {
        Container after = resized(before);
        Set<String> names = differing(before.requests().orElse(before.limits()), after.requests());
        names.addAll(differing(before.limits(), after.limits()));
        return names;
    }

    /** A stored pod without resources of its own may be of a version that drops them. */
    private boolean changesPodLevel() {
        Sizing before = stored.spec().sizing();
        return before.hasPodLevelResources()
                && !(differing(before.podRequests(), applied.sizing().podRequests())
                                .isEmpty()
                        && differing(before.podLimits(), applied.sizing().podLimits())
                                .isEmpty());
    }

    private static Set<String> differing(Resources before, Resources stated) {
        Set<String> names = new HashSet<>(stated.names());
        names.removeIf(name -> before.count(name) == stated.count(name));
        return names;
    }

    private Sizing resized() {
        Sizing before = stored.spec().sizing();
        return Sizing.of(
                before.containers().stream().map(this::resized).toList(),
                before.initContainers().stream().map(this::resized).toList(),
                applied.sizing().podRequests().orElse(before.podRequests()),
                applied.sizing().podLimits().orElse(before.podLimits()),
                before.overhead());
    }

    private Container resized(Container before) {
        Container stated = Objects.requireNonNullElse(namesake(before, applied.sizing()), before);
        Resources limits = stated.limits().orElse(before.limits());
        return before.withResources(stated.requests().orElse(before.requests()).orElse(limits), limits);
    }

    private static @Nullable Container namesake(Container container, Sizing among) {
        Effort.spend(among.containers().size() + among.initContainers().size());
        return among.allContainers().stream()
                .filter(other -> other.name().equals(container.name()))
                .findFirst()
                .orElse(null);
    }

    private static String qosClass(Sizing sizing) {
        boolean isGuaranteed = sizing.allContainers().stream()
                .allMatch(container -> RESIZABLE.stream()
                        .allMatch(resource -> container.limits().count(resource) > 0
                                && container.limits().count(resource)
                                        == container
                                                .requests()
                                                .orElse(container.limits())
                                                .count(resource)));
        return sizing.isBestEffort() ? "BestEffort" : isGuaranteed ? "Guaranteed" : "Burstable";
    }

    /** @param path below the spec, or else a JSON Pointer */
    private static void compare(List<ImmutableChange> changes, String path, String before, String stated) {
        if (!stated.isEmpty() && !stated.equals(before)) {
            changes.add(new ImmutableChange(
                    "/spec", path.startsWith("/") ? path : "/spec/" + path, before, stated, Certainty.CERTAIN));
        }
    }

    private static void refuseIf(List<ImmutableChange> changes, String path, boolean isChanged) {
        if (isChanged) {
            changes.add(new ImmutableChange("/spec", "/spec/" + path, null, null, Certainty.CERTAIN));
        }
    }
}
