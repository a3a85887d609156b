package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.admission.PodAdmission;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.rollout.Controllers;
import io.schedlint.engine.rollout.Progress;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Tries an update of a stored workload as it would really be made, beside the pods that the workload has now. */
public record LiveUpdate(ClusterView view, Workload stored, Deadline deadline) {

    /** Whether every pod gets a node after the update, if these pods are then deleted and no others are by hand. */
    public boolean completes(Workload updated, List<Pod> deleted) {
        ViewEditor editor = view.edit();
        deleted.forEach(pod -> editor.put(pod.unbound(true)));
        ClusterView after = deleted.isEmpty() ? view : editor.build();
        Assessment assessment = new Engine(after, Submission.update(updated, stored), deadline).assess();
        boolean getsNodes = assessment.isPromisedNodes() || assessment.knownPoolWillHelp();
        if (!getsNodes && assessment.verdict() != Verdict.SCHEDULABLE) {
            return assessment.queue() != null && assessment.queue().waitsItsTurn();
        }
        OwnPods own = assessment.submission().ownPods(after);
        // The engine takes it for granted that old pods go. Under OnDelete the missing pods must fit beside them.
        if (own.outdated().isEmpty() || updated.strategy().type() != Strategy.Type.ON_DELETE) {
            return true;
        }
        List<Pod> staying = new ArrayList<>(own.current());
        staying.addAll(own.outdated());
        Progress beside = Controllers.run(
                new PodSetPlacement(after, assessment.admitted(), deadline, false),
                assessment.submission().replicas(),
                new OwnPods(staying, List.of(), own.leaving()));
        return beside.isComplete() || (getsNodes && beside.pending() != null);
    }

    /** Whether a new pod finds no node because of the running pods' anti-affinity, and not because of its own. */
    public boolean isRepelledByOldPods(Workload updated) {
        FilterChain chain = firstPod(updated).chain();
        return oldPods(updated).stream()
                        .anyMatch(pod -> !pod.spec().podRules().antiAffinity().isEmpty())
                && chain.feasible().isEmpty()
                && chain.fitError().rejections().stream().anyMatch(rejection -> rejection.reason() == Reason.REPELLED);
    }

    /** Whether a Deployment's rolling update asks for more new pods at once than the quota has room for. */
    public boolean exceedsQuota(Workload updated) {
        int wanted = wanted(updated);
        Strategy strategy = updated.strategy();
        OwnPods own = Submission.update(updated, stored).ownPods(view);
        long unavailable = strategy.unavailable(wanted);
        PodSetPlacement placement = firstPod(updated);
        own.leaving().forEach(placement::release);
        own.outdated().stream()
                .sorted(Comparator.comparing(Pod::ready).reversed())
                .skip(Math.max(0, wanted - unavailable - own.current().size()))
                .forEach(placement::release);
        long asked = Math.min(
                wanted - own.current().size(), unavailable + strategy.maxSurge().roundedUp(wanted));
        return !own.outdated().isEmpty() && placement.quota().room() < asked;
    }

    /**
     * The objects whose pods the quota has been refusing, and will go on refusing until an old one has gone. A new
     * template gets a new ReplicaSet, which has not been refused anything yet.
     */
    public List<Workload> refusedByQuota(Workload updated) {
        if (oldPods(updated).isEmpty() || firstPod(updated).quota().room() > 0) {
            return List.of();
        }
        if (WorkloadKinds.of(stored).child() == null) {
            return OwnPods.of(view, stored).all().size() < wanted(stored) ? List.of(stored) : List.of();
        }
        return view.ownedBy(stored).stream()
                .filter(set ->
                        updated.template().revision().keeps(set.template().revision()))
                .toList();
    }

    private PodSetPlacement firstPod(Workload updated) {
        Assumptions assumptions = Assumptions.likeliest(view, updated.namespace(), false);
        return new PodSetPlacement(view, PodAdmission.admit(view, updated, assumptions, null), deadline, false);
    }

    /** The pods that are not made from the updated template, including those that no controller will replace. */
    public List<Pod> oldPods(Workload updated) {
        OwnPods own = Submission.update(updated, stored).ownPods(view);
        return RollsOut.of(stored) == RollsOut.NEVER && changesTemplate(updated) ? own.current() : own.outdated();
    }

    public int wanted(Workload updated) {
        return (int) WorkloadKinds.of(updated)
                .desiredPods(
                        view, Submission.update(updated, stored).effective(view).workload());
    }

    public boolean changesTemplate(Workload updated) {
        return !Submission.update(updated, stored).keepsTemplate();
    }
}
