package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.NodeRequirement;
import io.schedlint.advice.size.SmallerRequests;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.autoscaling.DaemonSetOverhead;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.engine.scaleup.Obstacle;
import io.schedlint.filter.NewNodeTopology;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.SpreadConstraint;
import java.util.List;
import java.util.Map;

/** The changes that may make an autoscaler add the nodes after all. */
final class ObstacleRemedies {
    private ObstacleRemedies() {}

    static void offer(Evidence evidence, Pool pool, Obstacle.Detail detail, Remedies fix) {
        if (detail instanceof Obstacle.AtLimit || detail instanceof Obstacle.AtMaximum) {
            PoolLimits.raise(evidence, pool, fix);
        } else if (detail instanceof Obstacle.UntoleratedTaint untolerated) {
            tolerate(evidence, untolerated.taint(), fix);
        } else if (detail instanceof Obstacle.TooSmall small) {
            requestLess(evidence, small, fix);
        } else if (detail instanceof Obstacle.Topology topology) {
            relax(evidence, topology.conflict(), fix);
        } else if (detail instanceof Obstacle.IgnoredPod ignored) {
            NodeRequirement.alternatives(evidence).stream()
                    .flatMap(List::stream)
                    .filter(written ->
                            written.isWritten() && written.requirement().key().equals(ignored.key()))
                    .forEach(written -> fix.concede(
                            "drop the condition " + written,
                            "the pods may run on nodes that do not meet it",
                            written.dropped(fix.patch())));
        }
    }

    /** A taint that nodes have already has a cause of its own, and a temporary one should not be tolerated. */
    private static void tolerate(Evidence evidence, Taint taint, Remedies fix) {
        if (!evidence.view().passes(taint) && !evidence.nodes().taints().containsKey(taint)) {
            fix.supply("tolerate " + taint, "", TaintCauses.tolerating(evidence, taint, fix));
        }
    }

    private static void requestLess(Evidence evidence, Obstacle.TooSmall small, Remedies fix) {
        String resource = small.resource();
        long free = small.machine().allocatable().count(resource)
                - small.daemonSetPods().stream()
                        .mapToLong(pod -> DaemonSetOverhead.takenBy(pod).count(resource))
                        .sum();
        if (free > 0 && evidence.request().has(resource)) {
            SmallerRequests.to(evidence, Map.of(resource, Prose.tidy(resource, free)), fix);
        }
    }

    private static void relax(Evidence evidence, NewNodeTopology.Conflict conflict, Remedies fix) {
        SpreadConstraint spread = conflict.spread();
        if (spread == null) {
            evidence.pod().spec().podRules().antiAffinity().stream()
                    .filter(term -> conflict.reason() == Reason.AVOIDED
                            && term.topologyKey().equals(conflict.key()))
                    .forEach(term -> AffinityCauses.preferApart(evidence, term, fix));
            return;
        }
        if (conflict.reason() == Reason.SKEW && conflict.emptiestDomain().isEmpty()) {
            SpreadCauses.lowerMinDomains(evidence, spread, conflict.domains(), fix);
        } else if (conflict.reason() == Reason.SKEW && !spread.honorsTaints()) {
            fix.supply(
                    "set nodeTaintsPolicy: Honor",
                    "that the topology spread ignores nodes whose taints the pod does not tolerate",
                    fix.patch().set(SpreadCauses.field(evidence, spread) + "/nodeTaintsPolicy", "Honor"));
        }
        SpreadCauses.soften(evidence, spread, fix);
    }
}
