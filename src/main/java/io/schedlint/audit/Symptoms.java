package io.schedlint.audit;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.Moment;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.StatusProblem;
import io.schedlint.model.workload.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides from the status of objects, and not by simulation, whether a workload is stuck or still starting. */
public final class Symptoms {
    /** How long the scheduler and the controllers get to act before a workload counts as stuck. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    private static final String UNREACHABLE = "node.kubernetes.io/unreachable";

    private final ClusterView view;
    private final Moment now;

    public Symptoms(ClusterView view, Moment now) {
        this.view = view;
        this.now = now;
    }

    /** Returns null for a pod that runs or is still starting. */
    @Nullable
    Symptom of(@Nullable Pod pod) {
        Pod.Waiting waiting = pod == null ? null : pod.waiting();
        if (pod == null || waiting == null) {
            return null;
        }
        if (!pod.isPlaced()
                && !waiting.message().isEmpty()
                && waiting.nominatedNode().isEmpty()) {
            return Symptom.TURNED_DOWN;
        }
        if (!isOverdue(waiting.since())) {
            return null;
        }
        return pod.isPlaced()
                ? Symptom.NOT_STARTED
                : waiting.nominatedNode().isEmpty() ? Symptom.NOT_TRIED : Symptom.STILL_NOMINATED;
    }

    /** Why pods of the current template are not created or bound, in the cluster's words if any; null if not stuck. */
    public @Nullable String stuckReason(Workload workload, OwnPods own) {
        for (Pod pod : own.current()) {
            Symptom symptom = pod.isPlaced() ? null : of(pod);
            if (symptom != null) {
                return symptom == Symptom.TURNED_DOWN
                        ? Objects.requireNonNull(pod.waiting()).message()
                        : symptom.message;
            }
        }
        long due = WorkloadKinds.of(workload).desiredPods(view, workload);
        Symptom symptom = due > own.all().size() ? ofShortage(workload, own, due) : ofRollout(workload, own, false);
        if (symptom == null || symptom == Symptom.OUT_OF_TURN) {
            return null;
        }
        StatusProblem trouble = trouble(workload);
        return trouble == null || trouble.message().isEmpty() ? symptom.message : trouble.message();
    }

    /** The most severe problem of the workload or its children, since a CronJob's pods are created by its Jobs. */
    @Nullable
    StatusProblem trouble(Workload workload) {
        Stream<Workload> children = view.ownedBy(workload).stream()
                .filter(child -> !child.deleting() && WorkloadKinds.of(child).desiredPods(view, child) > 0);
        return Stream.concat(Stream.of(workload), children)
                .map(Workload::trouble)
                .filter(Objects::nonNull)
                .min(Comparator.comparing(StatusProblem::sign).thenComparing(StatusProblem::since))
                .orElse(null);
    }

    /** Why a workload has fewer pods than it should; null while they may still be about to be created. */
    @Nullable
    Symptom ofShortage(Workload workload, OwnPods own, long due) {
        StatusProblem trouble = trouble(workload);
        List<Pod> pods = own.all();
        if (trouble != null && trouble.sign() == StatusProblem.Sign.REFUSED) {
            return Symptom.REFUSED;
        }
        if (pods.stream().anyMatch(pod -> pod.terminating() && isOnLostNode(pod))) {
            return Symptom.NOT_GONE;
        }
        // Most controllers replace a pod only once it has gone.
        if (trouble == null || trouble.sign() == StatusProblem.Sign.PAST || pods.size() >= due) {
            return null;
        }
        if (trouble.sign() == StatusProblem.Sign.UNTOUCHED) {
            return isOverdue(trouble.since()) ? Symptom.UNTOUCHED : null;
        }
        if (workload.strategy().ordered() && !pods.stream().allMatch(Pod::ready)) {
            return isOverdue(trouble.since()) ? Symptom.OUT_OF_TURN : null;
        }
        return Symptom.SHORT;
    }

    /** Why a workload that has all its pods does not replace them; null if nothing shows that the rollout is stuck. */
    @Nullable
    Symptom ofRollout(Workload workload, OwnPods own, boolean isRolling) {
        StatusProblem trouble = trouble(workload);
        if (trouble != null
                && trouble.sign() == StatusProblem.Sign.REFUSED
                && !own.all().isEmpty()) {
            return Symptom.REFUSED;
        }
        return isRolling
                        && trouble != null
                        && own.current().isEmpty()
                        && own.leaving().isEmpty()
                ? Symptom.NO_NEW_POD
                : null;
    }

    /** If a file does not say when it was saved, nothing in it can be shown to be within the grace period. */
    private boolean isOverdue(Instant since) {
        return !since.equals(Instant.EPOCH) && !now.isSurelyBefore(since.plus(GRACE));
    }

    private boolean isOnLostNode(Pod pod) {
        int number = view.nodes().number(pod.nodeName());
        return number >= 0
                && view.nodes().node(number).taints().stream()
                        .anyMatch(taint -> taint.key().equals(UNREACHABLE));
    }
}
