package io.schedlint.cluster.autoscaling;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Priority;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.policy.PriorityClass;
import io.schedlint.model.workload.Workload;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A DaemonSet's pod on a new node.
 *
 * @param pod as its template describes it, so with the least that it takes
 * @param isSure false where admission may keep it off nodes that its template selects
 */
public record DaemonSetOverhead(Pod pod, boolean isSure) {
    static final Kind KIND = Kind.DAEMON_SET;

    /** Null if it puts no pod on a new node. */
    static @Nullable DaemonSetOverhead of(Workload set, Function<ObjectKey, @Nullable ClusterObject> cluster) {
        PodSpec spec = set.template().spec();
        if (set.deleting() || !spec.nodeRules().nodeName().isEmpty()) {
            return null;
        }
        boolean isRestricted =
                cluster.apply(ObjectKey.of(Kind.NAMESPACE, set.namespace())) instanceof Namespace namespace
                        && !namespace.nodeSelector().isEmpty();
        String className = spec.priority().className();
        ClusterObject found = Objects.requireNonNullElseGet(
                cluster.apply(ObjectKey.of(Kind.PRIORITY_CLASS, className)),
                () -> PriorityClass.BUILT_IN.getOrDefault(className, PriorityClass.NONE));
        Resources request = spec.sizing()
                .podRequests()
                .orElse(spec.sizing()
                        .containerPeak(container -> container.requests().orElse(container.limits())));
        PodSpec admitted = spec.with(
                spec.sizing().requesting(request),
                spec.nodeRules(),
                spec.podRules(),
                new Priority(className, ((PriorityClass) found).value(), ""));
        return new DaemonSetOverhead(
                Pod.fresh(set.namespace(), set.name(), set.template().labels(), admitted, set.asOwner()),
                !isRestricted && spec.runtimeClassName().isEmpty());
    }

    /** What a pod takes from a node, including its pod slot. */
    public static Resources takenBy(Pod pod) {
        return pod.spec().sizing().request().with(Resources.PODS, Quantity.of(1));
    }

    public NodeRules rules() {
        return pod.spec().nodeRules();
    }

    /** Whether it is sure to run on a node with these labels, and to stay there when the other pod arrives. */
    public boolean staysBeside(Pod other, NodeLabels labels) {
        return isSure && !mayBePreemptedBy(other) && labels.surelyMeet(rules());
    }

    public boolean mayBePreemptedBy(Pod other) {
        Priority priority = other.spec().priority();
        return priority.mayPreempt() && pod.spec().priority().rank() < priority.rank();
    }
}
