package io.schedlint.model.pod;

import io.schedlint.model.Resources;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The parts of a pod's spec that decide whether it is created and where it may go.
 *
 * @param schedulerName {@link #DEFAULT_SCHEDULER} unless stated
 * @param hasDeadline the pod's own {@code activeDeadlineSeconds} is set
 */
public record PodSpec(
        Sizing sizing,
        NodeRules nodeRules,
        PodRules podRules,
        List<Volume> volumes,
        Priority priority,
        String runtimeClassName,
        String schedulerName,
        List<String> schedulingGates,
        List<ClaimReference> resourceClaims,
        boolean hostNetwork,
        boolean hasDeadline,
        SecuritySettings security) {
    public static final String DEFAULT_SCHEDULER = "default-scheduler";

    /** By priority, as in the scheduler's queue; then pods without pod affinity first; then larger cpu first. */
    public static final Comparator<PodSpec> SCHEDULING_ORDER = Comparator.comparing(
                    (PodSpec spec) -> spec.priority().rank(), Comparator.reverseOrder())
            .thenComparing(spec -> !spec.podRules().affinity().isEmpty())
            .thenComparing(spec -> spec.sizing().request().get(Resources.CPU), Comparator.reverseOrder());

    /** A spec without security settings. */
    public PodSpec(
            Sizing sizing,
            NodeRules nodeRules,
            PodRules podRules,
            List<Volume> volumes,
            Priority priority,
            String runtimeClassName,
            String schedulerName,
            List<String> schedulingGates,
            List<ClaimReference> resourceClaims,
            boolean hostNetwork,
            boolean hasDeadline) {
        this(
                sizing,
                nodeRules,
                podRules,
                volumes,
                priority,
                runtimeClassName,
                schedulerName,
                schedulingGates,
                resourceClaims,
                hostNetwork,
                hasDeadline,
                SecuritySettings.NONE);
    }

    public PodSpec with(Sizing newSizing, NodeRules newNodeRules, PodRules newPodRules, Priority newPriority) {
        return with(newSizing, newNodeRules, newPodRules, volumes, newPriority, schedulerName);
    }

    /** Whether this pod has the template's containers, requests, selector and tolerations, whatever admission has added. */
    public boolean looksMadeFrom(PodSpec template) {
        boolean hasContainers = template.sizing.allContainers().stream()
                .allMatch(written -> sizing.allContainers().stream()
                        .anyMatch(container -> container.name().equals(written.name())
                                && written.requests().names().stream()
                                        .allMatch(name -> container.requests().count(name)
                                                == written.requests().count(name))));
        return hasContainers
                && nodeRules
                        .nodeSelector()
                        .entrySet()
                        .containsAll(template.nodeRules.nodeSelector().entrySet())
                && nodeRules.tolerations().containsAll(template.nodeRules.tolerations());
    }

    public PodSpec withSizing(Sizing newSizing) {
        return with(newSizing, nodeRules, podRules, priority);
    }

    public PodSpec withNodeRules(NodeRules rules) {
        return with(sizing, rules, podRules, priority);
    }

    public PodSpec withPodRules(PodRules rules) {
        return with(sizing, nodeRules, rules, priority);
    }

    public PodSpec withVolumes(List<Volume> newVolumes) {
        return with(sizing, nodeRules, podRules, newVolumes, priority, schedulerName);
    }

    public PodSpec withSchedulerName(String name) {
        return with(sizing, nodeRules, podRules, volumes, priority, name);
    }

    public PodSpec withoutGates(Set<String> removed) {
        List<String> gates =
                schedulingGates.stream().filter(gate -> !removed.contains(gate)).toList();
        return new PodSpec(
                sizing,
                nodeRules,
                podRules,
                volumes,
                priority,
                runtimeClassName,
                schedulerName,
                gates,
                resourceClaims,
                hostNetwork,
                hasDeadline,
                security);
    }

    public PodSpec withoutResourceClaims() {
        return new PodSpec(
                sizing,
                nodeRules,
                podRules,
                volumes,
                priority,
                runtimeClassName,
                schedulerName,
                schedulingGates,
                List.of(),
                hostNetwork,
                hasDeadline,
                security);
    }

    private PodSpec with(
            Sizing newSizing,
            NodeRules newNodeRules,
            PodRules newPodRules,
            List<Volume> newVolumes,
            Priority newPriority,
            String newSchedulerName) {
        return new PodSpec(
                newSizing,
                newNodeRules,
                newPodRules,
                newVolumes,
                newPriority,
                runtimeClassName,
                newSchedulerName,
                schedulingGates,
                resourceClaims,
                hostNetwork,
                hasDeadline,
                security);
    }
}
