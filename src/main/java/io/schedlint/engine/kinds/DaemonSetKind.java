package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.placement.Simulation;
import io.schedlint.engine.rollout.DaemonSetController;
import io.schedlint.engine.rollout.Progress;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.manifest.Fields;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One pod on each node that it targets. */
final class DaemonSetKind extends WorkloadKind {
    private static final String STRATEGY = "/spec/updateStrategy";
    private static final String GENERATION = "/metadata/annotations/deprecated.daemonset.template.generation";
    private static final String DESIRED = "/status/desiredNumberScheduled";
    private static final String SCHEDULED = "/status/currentNumberScheduled";
    private static final String UPDATED = "/status/updatedNumberScheduled";
    private static final List<Toleration> TOLERATIONS = List.of(
            Toleration.exists("node.kubernetes.io/not-ready", Taint.NO_EXECUTE),
            Toleration.exists("node.kubernetes.io/unreachable", Taint.NO_EXECUTE),
            Toleration.exists("node.kubernetes.io/disk-pressure", Taint.NO_SCHEDULE),
            Toleration.exists("node.kubernetes.io/memory-pressure", Taint.NO_SCHEDULE),
            Toleration.exists("node.kubernetes.io/pid-pressure", Taint.NO_SCHEDULE),
            Toleration.exists(Taint.CORDON.key(), Taint.NO_SCHEDULE));

    private static final Toleration WITHOUT_NETWORK =
            Toleration.exists("node.kubernetes.io/network-unavailable", Taint.NO_SCHEDULE);

    DaemonSetKind() {
        super(Kind.DAEMON_SET, "daemonsets", "ds", PodSet.Source.only(USUAL.template(), ""));
    }

    @Override
    public List<String> fields() {
        return List.of(STRATEGY, GENERATION);
    }

    @Override
    public List<String> statusFields() {
        return List.of(DESIRED, SCHEDULED, UPDATED);
    }

    @Override
    public @Nullable Integer missingPods(Fields document) {
        // With a surge the old pods stay, and only the count of the new ones shows that they are not made.
        String made = strategy(document).rolls() && strategy(document).surges() ? UPDATED : SCHEDULED;
        return document.has(DESIRED) ? document.count(DESIRED, 0) - document.count(made, 0) : null;
    }

    @Override
    public Strategy strategy(Fields document) {
        return Strategy.read(document, STRATEGY, IntOrPercent.ZERO, IntOrPercent.ONE, Strategy.Type.ON_DELETE);
    }

    @Override
    public @Nullable Requirement podMark(Fields document) {
        return document.text(GENERATION).isEmpty()
                ? null
                : Requirement.equal(Labels.TEMPLATE_GENERATION, document.text(GENERATION));
    }

    @Override
    public boolean isValid(Strategy strategy, Fields document) {
        return !strategy.rolls()
                || strategy.surges() != (strategy.maxUnavailable().amount() > 0);
    }

    @Override
    public List<String> generatedLabels() {
        return List.of(Labels.REVISION_HASH, Labels.TEMPLATE_GENERATION);
    }

    @Override
    public NodeRules nodeRules(PodSpec template) {
        NodeRules rules = template.nodeRules().plusTolerations(TOLERATIONS);
        return template.hostNetwork() ? rules.plusTolerations(List.of(WITHOUT_NETWORK)) : rules;
    }

    @Override
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        return byMark(view, stored, wanted);
    }

    @Override
    public boolean adopts() {
        return true;
    }

    @Override
    public OwnPods orphans(ClusterView view, Workload created) {
        return byLooks(ownerlessPods(view, created), created.template().spec());
    }

    @Override
    public int usefulMinimum(int wanted) {
        return 1;
    }

    @Override
    public boolean isDaemon() {
        return true;
    }

    @Override
    public long podsDue(ClusterView view, Workload stored) {
        return DaemonSetController.targets(
                        view.nodes(), stored.template().spec().nodeRules())
                .size();
    }

    @Override
    public Progress roll(Simulation simulation, int wanted, List<Pod> kept, List<Pod> outdated) {
        return new DaemonSetController(simulation).run(kept, outdated);
    }

    @Override
    public long keptForFirstNewPod(Workload workload, int wanted) {
        return workload.strategy().rolls() && workload.strategy().surges() ? wanted : 0;
    }

    @Override
    public Pacing pacing(Workload workload, int wanted) {
        return new Pacing(
                STRATEGY, "maxSurge " + workload.strategy().maxSurge(), Map.of("maxSurge", 0, "maxUnavailable", 1));
    }

    @Override
    public List<String> countedFirst(ClusterView view, Workload workload) {
        return revisionIfNew(view, workload);
    }
}
