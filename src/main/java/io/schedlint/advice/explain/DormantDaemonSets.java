package io.schedlint.advice.explain;

import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.NodeSelection;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Charts ship a DaemonSet for each operating system or kind of hardware, which has no pods where there is none. It
 * selects a label that describes the machine and that nobody sets by hand, so there is nothing to correct.
 */
final class DormantDaemonSets {
    private static final Map<String, Set<String>> PLATFORMS = Map.of(
            Labels.OS, Set.of("linux", "windows"),
            Labels.ARCH, Set.of("amd64", "arm64", "arm", "ppc64le", "riscv64", "s390x"));

    /** The labels of Node Feature Discovery and of the agents and clouds that detect accelerators. */
    private static final List<String> DETECTED = List.of(
            "feature.node.kubernetes.io/",
            "nvidia.com/",
            "amd.com/",
            "intel.feature.node.kubernetes.io/",
            "cloud.google.com/gke-accelerator",
            "cloud.google.com/gke-tpu-");

    private DormantDaemonSets() {}

    /** Whether the workload is one, and this condition that no node meets is meant so. */
    static boolean intends(Evidence evidence, NodeSelection.Typo unmet) {
        Requirement requirement = unmet.nodeRequirement().requirement();
        if (evidence.assessment().wanted() > 0 || !evidence.pod().belongsToItsNode()) {
            return false;
        }
        Set<String> platforms = PLATFORMS.get(Labels.REPLACEMENTS.getOrDefault(requirement.key(), requirement.key()));
        return platforms != null
                ? platforms.containsAll(requirement.values())
                : unmet.mended() == null
                        && !evidence.nodes().labelKeys().contains(requirement.key())
                        && DETECTED.stream().anyMatch(requirement.key()::startsWith);
    }
}
