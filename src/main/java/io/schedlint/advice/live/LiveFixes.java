package io.schedlint.advice.live;

import io.schedlint.advice.cause.LooserStrategy;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.LiveUpdate;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.engine.kinds.StatefulSetOrdinals;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.Bisection;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.PatchBuilder;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Proves a fix for a stored workload as the update that it is, and adds the least disruptive steps that the update needs.
 * For example, three replicas with a required anti-affinity on two nodes fit once the rule is a preference, but the two
 * running pods keep the old rule, so one of them has to go before any new pod can start.
 */
public final class LiveFixes {
    private final LiveUpdate update;
    private final Workload stored;

    public LiveFixes(ClusterView view, Workload stored, Deadline deadline) {
        update = new LiveUpdate(view, stored, deadline);
        this.stored = stored;
    }

    /**
     * Returns the fixes with all their steps and costs, without those that no steps get rolled out. One that would stall
     * under a quota comes after the others of its rank.
     */
    public List<Fix> rolledOut(List<Fix> fixes) {
        List<Fix> prompt = new ArrayList<>();
        List<Fix> slow = new ArrayList<>();
        for (Fix fix : fixes) {
            if (isUpdate(fix)) {
                plan(fix).ifPresent(plan -> (plan.backsOff() ? slow : prompt).add(plan.toFix(fix.rank())));
            } else {
                prompt.add(fix);
            }
        }
        return Stream.concat(prompt.stream(), slow.stream())
                .sorted(Comparator.comparing(Fix::rank))
                .toList();
    }

    private boolean isUpdate(Fix fix) {
        return hasKnownController()
                && !fix.patch().isEmpty()
                && fix.patch().stream().map(PatchOperation::path).allMatch(KindSchemas.of(stored.kind())::isMutable);
    }

    private Optional<RolloutPlan> plan(Fix fix) {
        RolloutPlan plan = RolloutPlan.of(update).patching(fix.patch(), fix.description());
        if (plan.updated() == null) {
            return Optional.empty();
        }
        Optional<RolloutPlan> byController = replacesPendingPods(plan) ? withLooserStrategy(plan) : Optional.empty();
        // An old ReplicaSet would only create the deleted pods again as they were.
        return byController.isPresent() || WorkloadKinds.of(stored).child() != null
                ? byController
                : withDeletions(plan, update.oldPods(plan.workload()));
    }

    /** The fix for a workload whose template is right, while its Pending pods were made from an earlier one. */
    public List<Fix> replacingPendingPods() {
        List<Pod> pods = OwnPods.of(update.view(), stored).all().stream()
                .filter(pod -> !pod.terminating() && !pod.isPlaced())
                .toList();
        if (pods.isEmpty() || !hasKnownController() || stored.manifest() == null) {
            return List.of();
        }
        // An old ReplicaSet would only create the deleted pods again as they were.
        if (WorkloadKinds.of(stored).child() != null && !update.oldPods(stored).isEmpty()) {
            return List.of();
        }
        List<Pod> old = Stream.concat(
                        pods.stream(), update.oldPods(stored).stream().filter(Pod::isPlaced))
                .toList();
        return withDeletions(RolloutPlan.of(update), old).map(found -> found.toFix(Fix.Rank.REPAIR)).stream()
                .toList();
    }

    /** An operator replaces pods in its own way. A Job never does, and counts a deleted pod as a failure. */
    private boolean hasKnownController() {
        return stored.operated() == null
                && !stored.isBarePod()
                && !WorkloadKinds.of(stored).ends();
    }

    /** Deployments and DaemonSets do. A StatefulSet waits for such a pod, and OnDelete replaces no pod at all. */
    private boolean replacesPendingPods(RolloutPlan plan) {
        return plan.workload().strategy().type() != Strategy.Type.ON_DELETE
                && RollsOut.of(stored).replacesUnreadyPods();
    }

    private Optional<RolloutPlan> withLooserStrategy(RolloutPlan plan) {
        Strategy strategy = plan.workload().strategy();
        if (!strategy.rolls() || !strategy.equals(stored.strategy())) {
            return Optional.of(plan).filter(RolloutPlan::works).map(LiveFixes::withinQuota);
        }
        // Old pods that do not run cost nothing, so they may all go at once.
        long free = plan.overlaps() ? plan.wanted() - plan.running() - strategy.unavailable(plan.wanted()) : 0;
        return leastThatWorks(
                        plan.wanted(),
                        more -> more == 0
                                ? plan
                                : plan.loosening(
                                        LooserStrategy.of(plan.workload(), plan.wanted(), (int) Math.max(more, free)),
                                        "the old pods block the new ones"))
                .map(LiveFixes::withinQuota);
    }

    private static RolloutPlan withinQuota(RolloutPlan plan) {
        if (!plan.overlaps() || !plan.backsOff() || !plan.workload().strategy().surges()) {
            return plan;
        }
        RolloutPlan patient = plan.loosening(
                LooserStrategy.of(plan.workload(), plan.wanted(), 0).onlyWithoutSurge(),
                "the quota has no room for extra pods");
        return patient.works() && !patient.backsOff() ? patient : plan;
    }

    /** Deletes the Pending pods among the old ones, and then running ones from the highest ordinal down. */
    private Optional<RolloutPlan> withDeletions(RolloutPlan plan, List<Pod> old) {
        List<Pod> pending = old.stream().filter(RolloutPlan::isPending).toList();
        int partition = plan.workload().strategy().partition();
        IntFunction<RolloutPlan> lowered = less -> withPartition(plan, partition - less, !pending.isEmpty());
        int less = partition == 0
                ? 0
                : Bisection.least(0, partition, each -> {
                            RolloutPlan trial = lowered.apply(each).deletingPending(pending);
                            return trial.deletingRunning(running(trial, old)).works();
                        })
                        .orElse(0);
        RolloutPlan start = lowered.apply(less).deletingPending(pending);
        List<Pod> running = running(start, old);
        return leastThatWorks(running.size(), count -> start.deletingRunning(running.subList(0, count)));
    }

    /** Without {@code rollingUpdate}, a StatefulSet creates a deleted pod from the old template again. */
    private RolloutPlan withPartition(RolloutPlan plan, int partition, boolean deletesPods) {
        Workload workload = plan.workload();
        Manifest manifest = Objects.requireNonNull(workload.manifest());
        String strategy = RollsOut.of(workload).limit(workload, plan.wanted()).pointer();
        boolean isImplied = deletesPods
                && workload.strategy().rolls()
                && manifest.has(strategy + "/type")
                && !manifest.has(strategy + "/rollingUpdate");
        if (partition == workload.strategy().partition() && !isImplied) {
            return plan;
        }
        return plan.patching(
                new PatchBuilder(manifest, workload.source())
                        .set(strategy + "/rollingUpdate/partition", partition)
                        .operations(),
                "set partition to " + partition + ", or else a deleted pod comes back from the old template");
    }

    private List<Pod> running(RolloutPlan plan, List<Pod> old) {
        return old.stream()
                .filter(pod ->
                        !RolloutPlan.isPending(pod) && !RollsOut.of(stored).isHeldBack(plan.workload(), pod))
                .sorted(Comparator.comparingInt((Pod pod) -> -StatefulSetOrdinals.ordinal(stored, pod))
                        .thenComparing(Pod::name))
                .toList();
    }

    private static Optional<RolloutPlan> leastThatWorks(int most, IntFunction<RolloutPlan> plans) {
        return Bisection.least(0, most, step -> plans.apply(step).works()).stream()
                .mapToObj(plans)
                .findFirst();
    }
}
