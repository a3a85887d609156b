package io.schedlint.cluster.autoscaling;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.policy.PriorityClass;
import io.schedlint.model.workload.Workload;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The least that a DaemonSet's pod takes from a new node. */
public record DaemonSetOverhead(ObjectKey key, NodeRules rules, Resources request, int rank) {
    static final Kind KIND = Kind.DAEMON_SET;

    /** Null where admission may keep its pods off nodes that its template selects. */
    static @Nullable DaemonSetOverhead of(Workload set, Function<ObjectKey, @Nullable ClusterObject> cluster) {
        PodSpec spec = set.template().spec();
        boolean isRestricted =
                cluster.apply(ObjectKey.of(Kind.NAMESPACE, set.namespace())) instanceof Namespace namespace
                        && !namespace.nodeSelector().isEmpty();
        if (set.deleting()
                || isRestricted
                || !spec.runtimeClassName().isEmpty()
                || !spec.nodeRules().nodeName().isEmpty()) {
            return null;
        }
        String className = spec.priority().className();
        ClusterObject found = Objects.requireNonNullElseGet(
                cluster.apply(ObjectKey.of(Kind.PRIORITY_CLASS, className)),
                () -> PriorityClass.BUILT_IN.getOrDefault(className, PriorityClass.NONE));
        Resources request =
                spec.sizing().containerPeak(container -> container.requests().orElse(container.limits()));
        return new DaemonSetOverhead(
                set.key(),
                spec.nodeRules(),
                request.with(Resources.PODS, Quantity.of(1)),
                ((PriorityClass) found).value());
    }
}
