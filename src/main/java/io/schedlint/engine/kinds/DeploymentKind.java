package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.placement.Simulation;
import io.schedlint.engine.rollout.Progress;
import io.schedlint.engine.rollout.RollingUpdate;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a ReplicaSet for each template, and shifts the pods from the old ones to the new. */
final class DeploymentKind extends WorkloadKind {
    private static final String STRATEGY = "/spec/strategy";
    private static final String PAUSED = "/spec/paused";
    private static final IntOrPercent QUARTER = new IntOrPercent(25, true);

    DeploymentKind() {
        super(Kind.DEPLOYMENT, "deployments", "deploy", USUAL);
    }

    @Override
    public List<String> fields() {
        return List.of(STRATEGY, PAUSED);
    }

    @Override
    public boolean isSuspended(Fields document) {
        return document.flag(PAUSED);
    }

    @Override
    public Strategy strategy(Fields document) {
        return Strategy.read(document, STRATEGY, Strategy.Type.RECREATE, QUARTER, QUARTER);
    }

    @Override
    public boolean isValid(Strategy strategy, Fields document) {
        return strategy.rolls()
                ? strategy.surges() || strategy.maxUnavailable().amount() > 0
                : !document.has(STRATEGY + "/rollingUpdate");
    }

    @Override
    public List<String> generatedLabels() {
        return List.of(Labels.TEMPLATE_HASH);
    }

    @Override
    public Kind child() {
        return Kind.REPLICA_SET;
    }

    @Override
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        Revision present = stored.template().revision();
        String restartedAt = wanted.restartedAt().isEmpty() ? present.restartedAt() : wanted.restartedAt();
        List<Pod> pods = new ArrayList<>();
        Set<Owner> current = new HashSet<>();
        for (Workload set : view.ownedBy(stored)) {
            pods.addAll(directPods(view, set));
            Revision revision = set.template().revision();
            if (revision.digest().equals(wanted.digest())
                    && revision.restartedAt().equals(restartedAt)) {
                current.add(set.asOwner());
            }
        }
        // Something may have altered the ReplicaSet's template: that is no reason to see a rollout.
        boolean allAreKept = wanted.keeps(present) && !stored.suspended() && current.isEmpty();
        return OwnPods.sorted(pods, pod -> allAreKept || current.contains(pod.owner()));
    }

    @Override
    public boolean scalesWhileSuspended() {
        return true;
    }

    @Override
    public Progress roll(Simulation simulation, int wanted, List<Pod> kept, List<Pod> outdated) {
        return outdated.isEmpty()
                ? super.roll(simulation, wanted, kept, outdated)
                : new RollingUpdate(simulation, wanted).run(kept.size(), outdated);
    }

    @Override
    public boolean scalesBeforeRolling(Workload workload) {
        return workload.strategy().rolls();
    }

    @Override
    public long keptForFirstNewPod(Workload workload, int wanted) {
        return workload.strategy().rolls() ? wanted - workload.strategy().unavailable(wanted) : 0;
    }

    @Override
    public Pacing pacing(Workload workload, int wanted) {
        IntOrPercent stated = workload.strategy().maxUnavailable();
        int unavailable = (int) workload.strategy().unavailable(wanted);
        return new Pacing(
                STRATEGY,
                "maxUnavailable " + stated + (stated.percent() ? " (" + unavailable + " of " + wanted + ")" : ""),
                unavailable < wanted ? Map.of("maxUnavailable", unavailable + 1) : Map.of());
    }
}
