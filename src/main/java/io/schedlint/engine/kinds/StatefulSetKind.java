package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.placement.Simulation;
import io.schedlint.engine.rollout.Progress;
import io.schedlint.engine.rollout.StatefulSetController;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbered pods, each with claims of its own, and replaced one by one. */
final class StatefulSetKind extends WorkloadKind {
    private static final String STRATEGY = "/spec/updateStrategy";
    private static final String POLICY = "/spec/podManagementPolicy";
    private static final String FIRST_ORDINAL = "/spec/ordinals/start";
    private static final String CLAIMS = "/spec/volumeClaimTemplates";
    private static final String REVISION = "/status/updateRevision";

    StatefulSetKind() {
        super(Kind.STATEFUL_SET, "statefulsets", "sts", new PodSet.Source("", USUAL.template(), USUAL.count(), CLAIMS));
    }

    @Override
    public List<String> fields() {
        return List.of(STRATEGY, POLICY, FIRST_ORDINAL, REVISION);
    }

    @Override
    public Strategy strategy(Fields document) {
        Strategy pace = Strategy.read(document, STRATEGY, Strategy.Type.ON_DELETE, IntOrPercent.ZERO, IntOrPercent.ONE);
        return new Strategy(
                pace.type(),
                pace.maxSurge(),
                pace.maxUnavailable(),
                document.count(STRATEGY + "/rollingUpdate/partition", 0),
                document.oneOf(POLICY, "OrderedReady", "Parallel").equals("OrderedReady"),
                document.count(FIRST_ORDINAL, 0));
    }

    @Override
    public @Nullable Requirement podMark(Fields document) {
        return document.text(REVISION).isEmpty()
                ? null
                : Requirement.equal(Labels.REVISION_HASH, document.text(REVISION));
    }

    @Override
    public boolean isMutable(String pointer) {
        return !pointer.startsWith(CLAIMS) && !pointer.startsWith(POLICY);
    }

    @Override
    public List<String> generatedLabels() {
        return List.of(Labels.REVISION_HASH);
    }

    @Override
    public List<String> perReplicaLabels(Workload workload) {
        return List.of("statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index");
    }

    @Override
    public String namePrefix(Workload workload) {
        return workload.name();
    }

    @Override
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        return byMark(view, stored, wanted);
    }

    @Override
    public Progress roll(Simulation simulation, int wanted, List<Pod> kept, List<Pod> outdated) {
        return new StatefulSetController(simulation, wanted).run(kept, outdated);
    }

    @Override
    public boolean isHeldBack(Workload workload, Pod pod) {
        return StatefulSetController.isBelowPartition(workload, pod);
    }

    @Override
    public Pacing pacing(Workload workload, int wanted) {
        return new Pacing(STRATEGY, "replacing one pod at a time", Map.of());
    }
}
