package io.schedlint.engine.refusal;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.pod.HostPort;
import io.schedlint.model.pod.SecuritySettings;
import io.schedlint.model.policy.IdRanges;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.workload.DryRunResult;
import io.schedlint.model.workload.Traits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why the API server would not create a pod, or a kubelet not start it. */
public sealed interface Refusal {
    default Weight weight() {
        return Weight.LASTING;
    }

    enum Weight {
        /** The refusal stands whatever other objects are created. */
        LASTING,
        /** Another object, or configuration that we cannot see, may remove the refusal. */
        PASSING,
        /** The refusal is probable but not certain. */
        LIKELY
    }

    /** @param kind PriorityClass, RuntimeClass or ServiceAccount */
    record Missing(Kind kind, String name) implements Refusal {
        @Override
        public Weight weight() {
            return Weight.PASSING;
        }
    }

    /** @param isTalosDefault the namespace has no label, and the level is the one that Talos enforces by default */
    record Insecure(String level, List<PodSecurityViolation> breaches, boolean isTalosDefault) implements Refusal {
        @Override
        public Weight weight() {
            return Weight.PASSING;
        }
    }

    /** GKE allows the two system priority classes outside kube-system only if a ResourceQuota covers them. */
    record Critical(String className) implements Refusal {
        @Override
        public Weight weight() {
            return Weight.PASSING;
        }
    }

    /** @param name the quota's key, which counts an object that must be created before any pod */
    record Counted(Quota quota, String name, long used) implements Refusal {
        @Override
        public Weight weight() {
            return quota.hard().get(name).isZero() ? Weight.LASTING : Weight.PASSING;
        }
    }

    /**
     * With their defaults, the containers request more than the pod-level resources allow.
     *
     * @param isLimit the pod states no request of its own, so {@code allowed} follows from its limit
     */
    record RequestsAbovePodLevel(String resource, Quantity requested, boolean isLimit, Quantity allowed)
            implements Refusal {}

    /** With its defaults, a container has a higher limit than the pod. */
    record LimitAbovePodLevel(String container, String resource, Quantity limit, Quantity allowed) implements Refusal {}

    record NamespaceDeleted() implements Refusal {}

    record NodeNameWithGates() implements Refusal {}

    /** With hostNetwork, every container port is a host port too. */
    record RepeatedHostPort(HostPort port) implements Refusal {}

    /** A StatefulSet's name and a hash make up a label value, which may have at most 63 characters. */
    record NameTooLong(int length, int allowed, Weight weight) implements Refusal {}

    record InvalidField(Traits.Flaw flaw) implements Refusal {}

    /** The API server itself rejected the pod in a dry run. */
    record DryRunRejected(DryRunResult.Refused answer) implements Refusal {
        @Override
        public Weight weight() {
            return answer.ground() == DryRunResult.Ground.OTHER ? Weight.PASSING : Weight.LASTING;
        }
    }

    /** The scheduler may choose nodes whose kubelets reject the pod, since they run another operating system. */
    record OtherSystem(String os, NodeSet nodes, Weight weight) implements Refusal {}

    /** The kubelet starts no container as user 0 under {@code runAsNonRoot}. */
    record RootUser(SecuritySettings.User user, Weight weight) implements Refusal {}

    /** @param isOfTheNode no kubelet can allow it, whereas others can be listed in {@code allowedUnsafeSysctls} */
    record UnsafeSysctl(int index, String name, boolean isOfTheNode) implements Refusal {
        @Override
        public Weight weight() {
            return isOfTheNode ? Weight.LASTING : Weight.PASSING;
        }
    }

    /** The scheduler may choose nodes on which the driver of an inline CSI volume has not registered. */
    record InlineDriverMissing(String driver, NodeSet nodes, Weight weight) implements Refusal {}

    /** The scheduler may choose nodes that share their GPUs by MPS, where a container may have only one share. */
    record SeveralGpuShares(String container, String resource, long shares, NodeSet nodes, Weight weight)
            implements Refusal {}

    /** OpenShift's default security context constraint allows only the namespace's own ids. */
    record IdsOutOfRange(List<Id> ids) implements Refusal {
        /**
         * @param path where it is written, below the pod's spec
         * @param allowed empty if the namespace is yet to get its range
         */
        public record Id(String path, long value, IdRanges allowed) {}

        @Override
        public Weight weight() {
            return Weight.PASSING;
        }
    }

    /**
     * The API server refuses the whole update, because it changes a field that is immutable.
     *
     * @param field the JSON Pointer of the immutable field
     * @param pointer that of the value that differs, which is the field or lies inside it
     * @param stored empty if the stored object has no such value; null if it is not known or not a single value
     * @param applied the same for the manifest
     */
    record ImmutableChange(
            String field,
            String pointer,
            @Nullable String stored,
            @Nullable String applied,
            Certainty certainty) implements Refusal {
        public enum Certainty {
            CERTAIN,
            /** The stored Job will be deleted by its {@code ttlSecondsAfterFinished}. */
            UNTIL_EXPIRY,
            /** The manifest leaves the field out, which removes it if the previous manifest had it. */
            IF_SET_BEFORE,
            /** A webhook, or a field that the API server dropped, may explain the difference. */
            UNLESS_ALTERED
        }

        @Override
        public Weight weight() {
            return switch (certainty) {
                case CERTAIN -> Weight.LASTING;
                case UNTIL_EXPIRY -> Weight.PASSING;
                case IF_SET_BEFORE, UNLESS_ALTERED -> Weight.LIKELY;
            };
        }
    }

    /** The pod sets nodeName, so no scheduler binds its claims or checks its volumes, and one cannot be mounted. */
    record Unmountable(Mount mount) implements Refusal {
        @Override
        public Weight weight() {
            return Weight.PASSING;
        }
    }

    /** @param field {@code priority} or {@code preemptionPolicy}, in which the pod differs from its PriorityClass */
    record PriorityClash(String field, String stated, String className, String expected) implements Refusal {}

    /** @param source the RuntimeClass or Namespace whose node selector has another value for the key */
    record SelectorClash(ObjectKey source, String key, String stated, String expected) implements Refusal {}

    /**
     * @param subject a container's name; empty for the pod as a whole; a claim template's name for {@code storage}
     * @param side requests or limits
     * @param actual null where nothing is stated; for a ratio, the limit
     */
    record OutOfRange(
            String range,
            String subject,
            String resource,
            String side,
            Edge edge,
            Quantity allowed,
            @Nullable Quantity actual,
            Weight weight)
            implements Refusal {
        public OutOfRange(
                String range,
                String subject,
                String resource,
                String side,
                Edge edge,
                Quantity allowed,
                @Nullable Quantity actual) {
            this(range, subject, resource, side, edge, allowed, actual, Weight.LASTING);
        }

        /** For a pod that may have containers which we do not know of. They could bring the whole pod into range. */
        public OutOfRange ofIncompletePod() {
            boolean mayBeLifted =
                    subject.isEmpty() && !resource.equals("storage") && (edge != Edge.MAX || actual == null);
            return mayBeLifted
                    ? new OutOfRange(range, subject, resource, side, edge, allowed, actual, Weight.LIKELY)
                    : this;
        }
    }

    /** @param side requests or limits */
    record Unspecified(String quota, String side, String resource, List<String> containers, Weight weight)
            implements Refusal {}

    enum Edge {
        MIN,
        MAX,
        RATIO,
        /** The request is above the limit that the LimitRange fills in. */
        DEFAULT_LIMIT
    }
}
