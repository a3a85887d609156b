package io.schedlint.advice.live;

import io.schedlint.advice.cause.LooserStrategy;
import io.schedlint.advice.text.Prose;
import io.schedlint.engine.LiveUpdate;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a fix so far, with the words for each.
 *
 * @param updated the workload after the patch; null if the patch does not apply
 */
record RolloutPlan(
        LiveUpdate update,
        @Nullable Workload updated,
        List<PatchOperation> patch,
        List<Pod> deleted,
        List<PatchOperation> afterRollout,
        List<String> clauses) {

    static RolloutPlan of(LiveUpdate update) {
        return new RolloutPlan(update, update.stored(), List.of(), List.of(), List.of(), List.of());
    }

    static boolean isPending(Pod pod) {
        return !pod.isPlaced() || pod.waiting() != null;
    }

    boolean works() {
        return updated != null && update.completes(updated, deleted);
    }

    Workload workload() {
        return Objects.requireNonNull(updated);
    }

    int wanted() {
        return update.wanted(workload());
    }

    RolloutPlan patching(List<PatchOperation> more, String clause) {
        Workload next = Objects.requireNonNull(workload().manifest()).patched(more);
        return new RolloutPlan(update, next, joined(patch, more), deleted, afterRollout, saying(clause));
    }

    /** A strategy is restored only after a new template, since only that starts a rollout that kubectl can wait for. */
    RolloutPlan loosening(LooserStrategy looser, String reason) {
        boolean restores = update.changesTemplate(workload());
        RolloutPlan plan = patching(
                looser.patch().operations(),
                reason + ", so " + looser.action() + (restores ? " until the rollout has finished" : ""));
        return new RolloutPlan(
                update,
                plan.updated,
                plan.patch,
                deleted,
                restores ? joined(afterRollout, looser.reversal()) : afterRollout,
                plan.clauses);
    }

    RolloutPlan deletingPending(List<Pod> pods) {
        return deleting(pods, "Pending pod", "which the controller does not replace by itself");
    }

    RolloutPlan deletingRunning(List<Pod> pods) {
        return deleting(
                pods,
                "running pod",
                Prose.agreeing(
                        pods.size(),
                        "which blocks the new pods and is down until it is replaced",
                        "which block the new pods and are down until they are replaced"));
    }

    /** Whether it is a Deployment's rolling update, in which new pods are created while old ones still terminate. */
    boolean overlaps() {
        return workload().strategy().rolls() && WorkloadKinds.of(workload()).child() != null;
    }

    /**
     * Whether the rollout would stall. A controller doubles its delay after each pod that a quota refuses, and does not
     * notice when quota is freed. The command can wake it once, and only if it knows which pods to wait for.
     */
    boolean backsOff() {
        return (overlaps() && update.exceedsQuota(workload()))
                || (!update.refusedByQuota(workload()).isEmpty()
                        && deleted.isEmpty()
                        && firstToGo().isEmpty());
    }

    /**
     * The scheduler takes up to five minutes to notice that a pod whose anti-affinity rejected another has gone. So the
     * command waits for the first running pods to go, and then has the unscheduled pods created again.
     */
    Fix toFix(Fix.Rank rank) {
        List<Pod> first = firstToGo();
        List<Pod> awaited = joined(deleted, first);
        boolean retries = !awaited.stream().allMatch(RolloutPlan::isPending) && update.isRepelledByOldPods(workload());
        List<Workload> woken = awaited.isEmpty() ? List.of() : update.refusedByQuota(workload());
        List<Pod> chosen = retries || !woken.isEmpty() ? first : List.of();
        List<String> text = new ArrayList<>(joined(clauses, costs(chosen)));
        if (retries) {
            text.add("any new pods that are still Pending are then deleted, so that the scheduler tries again at once");
        }
        if (!woken.isEmpty()) {
            text.add(
                    "an annotation is set and removed, so that the controller immediately retries the pods that the quota refused");
        }
        if (backsOff()) {
            text.add("this is slow, since the controller waits up to 17 minutes after the quota has refused a pod");
        }
        return new Fix(
                String.join("; ", text),
                rank,
                patch,
                new Fix.FollowUp(
                        names(joined(deleted, chosen)),
                        overlaps() ? names(chosen) : List.of(),
                        retries ? workload().template().labels() : Map.of(),
                        woken.stream().map(Workload::key).toList(),
                        afterRollout));
    }

    /** The running pods that the controller deletes first, if it can be told which, or has no choice. */
    private List<Pod> firstToGo() {
        List<Pod> replaced = replaced();
        boolean isKnown = overlaps()
                || (workload().strategy().rolls()
                        && RollsOut.of(workload()).replacesUnreadyPods()
                        && deletedAtOnce() == replaced.size());
        return isKnown ? replaced.subList(0, (int) deletedAtOnce()) : List.of();
    }

    private RolloutPlan deleting(List<Pod> pods, String noun, String reason) {
        if (pods.isEmpty()) {
            return this;
        }
        String names = Prose.named(noun, names(pods));
        String clause = "%sdelete %s, %s".formatted(clauses.isEmpty() ? "" : "then ", names, reason);
        return new RolloutPlan(update, updated, patch, joined(deleted, pods), afterRollout, saying(clause));
    }

    /** What the controller does to the running pods. */
    private List<String> costs(List<Pod> chosen) {
        Strategy strategy = workload().strategy();
        int replaced = replaced().size();
        List<String> costs = new ArrayList<>();
        if (running() > wanted()) {
            costs.add("this deletes " + Prose.count(running() - wanted(), "running pod") + " permanently");
        }
        if (replaced > 0 && strategy.type() == Strategy.Type.RECREATE) {
            costs.add("the Recreate strategy deletes " + Prose.count(replaced, "running pod")
                    + " before it starts a new one");
        } else if (replaced > 0 && strategy.rolls()) {
            boolean isLooser =
                    !strategy.maxUnavailable().equals(update.stored().strategy().maxUnavailable());
            String early = !chosen.isEmpty()
                    ? Prose.list(names(chosen))
                    : isLooser && deletedAtOnce() > 0 ? "" + deletedAtOnce() : "";
            costs.add("the rollout replaces " + Prose.count(replaced, "running pod")
                    + (early.isEmpty() ? "" : ", and deletes " + early + " before a new one is ready"));
        }
        return costs;
    }

    /** The running pods that the controller replaces, with those that are not ready first. */
    private List<Pod> replaced() {
        return update.oldPods(workload()).stream()
                .filter(pod -> keepsRunning(pod) && !RollsOut.of(workload()).isHeldBack(workload(), pod))
                .sorted(Comparator.comparing(Pod::ready).thenComparing(Pod::name))
                .toList();
    }

    private long deletedAtOnce() {
        long mustStay = wanted() - workload().strategy().unavailable(wanted());
        return Math.max(0, Math.min(replaced().size(), running() - mustStay));
    }

    long running() {
        return OwnPods.of(update.view(), update.stored()).all().stream()
                .filter(this::keepsRunning)
                .count();
    }

    private boolean keepsRunning(Pod pod) {
        return !isPending(pod) && !pod.terminating() && !deleted.contains(pod);
    }

    private static List<String> names(List<Pod> pods) {
        return pods.stream().map(Pod::name).sorted().toList();
    }

    private List<String> saying(String clause) {
        return joined(clauses, List.of(clause));
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
