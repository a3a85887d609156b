package io.schedlint.model;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The one table of what differs between versions of Kubernetes, with their default feature gates. */
public enum Behaviour {
    /** Earlier versions of the API server drop a pod's own {@code resources}. */
    POD_LEVEL_RESOURCES("1.34.0", ""),
    /** A pod-level request is defaulted after admission, so LimitRange container defaults win over the pod's limit. */
    POD_LEVEL_DEFAULTS_COME_LAST("1.37.0", ""),
    SIDECAR_PORTS_ARE_FILTERED("1.34.0", ""),
    /** A new pod's namespace selector that matches an empty label set matches every namespace. */
    SELECTORS_ARE_TRIED_ON_NO_LABELS("1.34.0", "1.37.0"),
    /** A CSIDriver's {@code preventPodSchedulingIfMissing}. */
    DRIVERS_MAY_BE_REQUIRED("1.37.0", ""),
    /** Nodes declare features, and a pod that needs one goes only to them. */
    NODES_DECLARE_FEATURES("1.36.0", ""),
    /** Earlier versions of the API server drop a pod's {@code resourceClaims}, unless the feature gate is on. */
    DEVICES_ARE_ALLOCATED("1.34.0", ""),
    /** Incomplete and invalid device pools are skipped. Earlier versions use the former and fail on the latter. */
    UNSETTLED_POOLS_ARE_SKIPPED("1.35.0", ""),
    DEVICES_HAVE_TAINTS("1.36.0", ""),
    RULES_TAINT_DEVICES("1.37.0", ""),
    /** A DeviceClass can provide an extended resource on the nodes that do not advertise it. */
    CLASSES_ANSWER_FOR_RESOURCES("1.36.0", ""),
    STATEFUL_SETS_HAVE_MAX_UNAVAILABLE("1.35.0", "1.35.4", "1.37.0", ""),
    /** If a pod names its nodes, as a DaemonSet pod does, the scheduler's message leaves out the other nodes. */
    MESSAGE_OMITS_UNNAMED_NODES("", "1.32.0"),
    MESSAGE_NAMES_THE_TAINT("", "1.34.2"),
    MESSAGE_SAYS_VOLUME_CONFLICT("", "1.33.0"),
    MESSAGE_SAYS_CLAIM_HAS_SAME_NAME("", "1.34.0");

    private final List<String> edges;

    /** @param edges in pairs: the first version that has it and the first that no longer does; empty for no end */
    Behaviour(String... edges) {
        this.edges = List.of(edges);
    }

    public static Set<Behaviour> of(KubernetesVersion version) {
        Set<Behaviour> found = EnumSet.noneOf(Behaviour.class);
        for (Behaviour behaviour : values()) {
            for (int index = 0; index < behaviour.edges.size(); index += 2) {
                KubernetesVersion from = KubernetesVersion.parse(behaviour.edges.get(index));
                KubernetesVersion until = KubernetesVersion.parse(behaviour.edges.get(index + 1));
                if ((from == null || version.compareTo(from) >= 0) && (until == null || version.compareTo(until) < 0)) {
                    found.add(behaviour);
                }
            }
        }
        return found;
    }
}
