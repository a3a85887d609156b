package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.schema.DaemonSetSchema;
import io.schedlint.model.Labels;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.SpreadConstraint;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;

/** A DaemonSet runs one pod on each node that it targets. */
final class DaemonSetKind implements WorkloadKind, PodCreation, AdoptsOrphans, RollsOut {
    private static final List<Toleration> TOLERATIONS = List.of(
            Toleration.exists("node.kubernetes.io/not-ready", Taint.NO_EXECUTE),
            Toleration.exists("node.kubernetes.io/unreachable", Taint.NO_EXECUTE),
            Toleration.exists("node.kubernetes.io/disk-pressure", Taint.NO_SCHEDULE),
            Toleration.exists("node.kubernetes.io/memory-pressure", Taint.NO_SCHEDULE),
            Toleration.exists("node.kubernetes.io/pid-pressure", Taint.NO_SCHEDULE),
            Toleration.exists(Taint.CORDON.key(), Taint.NO_SCHEDULE));

    private static final Toleration WITHOUT_NETWORK =
            Toleration.exists("node.kubernetes.io/network-unavailable", Taint.NO_SCHEDULE);

    @Override
    public List<String> generatedLabels() {
        return List.of(Labels.REVISION_HASH, Labels.TEMPLATE_GENERATION);
    }

    @Override
    public NodeRules nodeRules(PodSpec template) {
        NodeRules rules = template.nodeRules().plusTolerations(TOLERATIONS);
        return template.hostNetwork() ? rules.plusTolerations(List.of(WITHOUT_NETWORK)) : rules;
    }

    /** The pod's node affinity leaves one node and so one domain. The constraint then only needs its topology key. */
    @Override
    public List<SpreadConstraint> spread(List<SpreadConstraint> written) {
        return written.stream()
                .map(constraint -> constraint.honorsNodeAffinity() ? constraint.countingNoPod() : constraint)
                .toList();
    }

    @Override
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        return OwnPods.sortedByRevisionLabel(view, stored, wanted);
    }

    @Override
    public OwnPods orphans(ClusterView view, Workload created) {
        return OwnPods.sortedBySpec(
                AdoptsOrphans.matchingPods(view, created), created.template().spec());
    }

    @Override
    public boolean isDaemonSet() {
        return true;
    }

    @Override
    public long desiredPods(ClusterView view, Workload stored) {
        return view.nodes().targetedBy(stored.template().spec().nodeRules()).size();
    }

    @Override
    public boolean replacesUnreadyPods() {
        return true;
    }

    @Override
    public long keptForFirstNewPod(Workload workload, int wanted) {
        return workload.strategy().rolls() && workload.strategy().surges() ? wanted : 0;
    }

    @Override
    public Limit limit(Workload workload, int wanted) {
        Strategy strategy = workload.strategy();
        return new Limit(
                DaemonSetSchema.STRATEGY,
                strategy.surges()
                        ? "maxSurge " + strategy.maxSurge()
                        : "the controller, which starts with the nodes that have no pod,");
    }

    @Override
    public Map<String, Integer> looser(Workload workload, int wanted, int more) {
        long unavailable = workload.strategy().maxUnavailable().roundedUp(wanted);
        return workload.strategy().surges()
                ? Map.of("maxSurge", 0, "maxUnavailable", more)
                : Map.of("maxUnavailable", (int) Math.min(wanted, unavailable + more));
    }

    @Override
    public List<String> objectsCreatedFirst(ClusterView view, Workload workload) {
        return PodCreation.controllerRevisionIfNew(view, workload);
    }
}
