package io.schedlint.advice;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.explain.Diagnosis;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Engine;
import io.schedlint.engine.QueueOutcome;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.Lazy;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A workload and a cluster, before or after some remedies, with their assessment. Hints and fixes share trials. */
final class RemedyTrial {
    final Evidence evidence;
    private final Deadline deadline;
    /**
     * Whether a scale-up that is only possible counts as a cure. It does for a corrected manifest, since on some platforms none
     * can be promised. It does not for a change to a pool, which must be shown to work.
     */
    private final boolean acceptsPossibleNodes;

    /** Whether it is a cure to wait for its turn in a queue. It is, unless that is all that the workload did before. */
    private final boolean acceptsQueueing;

    private final Lazy<List<Cause>> causes;
    private final IdentityHashMap<Cause, List<Remedy>> remedies = new IdentityHashMap<>();
    private final Map<Remedy, Optional<RemedyTrial>> next = new HashMap<>();

    /** @param deadline covers this trial and all that follow from it */
    RemedyTrial(Evidence evidence, Deadline deadline) {
        this(
                evidence,
                deadline,
                !evidence.assessment().knownPoolWillHelp(),
                !evidence.assessment().waitsRoutinely());
    }

    private RemedyTrial(Evidence evidence, Deadline deadline, boolean acceptsPossibleNodes, boolean acceptsQueueing) {
        this.acceptsQueueing = acceptsQueueing;
        this.acceptsPossibleNodes = acceptsPossibleNodes;
        this.evidence = evidence;
        this.deadline = deadline;
        causes = new Lazy<>(() -> Diagnosis.of(evidence));
    }

    List<Cause> causes() {
        return causes.get();
    }

    Verdict verdict() {
        return evidence.assessment().verdict();
    }

    boolean isCured() {
        QueueOutcome queue = evidence.assessment().queue();
        return (acceptsQueueing && queue != null && queue.waitsItsTurn())
                || (verdict() == Verdict.SCHEDULABLE && evidence.assessment().wanted() > 0)
                || evidence.assessment().isPromisedNodes()
                || (acceptsPossibleNodes && evidence.assessment().knownPoolWillHelp());
    }

    List<Remedy> remedies(Cause cause) {
        deadline.check();
        return remedies.computeIfAbsent(cause, unused -> Remedies.of(cause.remedies(), evidence));
    }

    /** Suggests fewer replicas, which helps with any cause as long as some pods fit on existing or new nodes. */
    List<Remedy> fewerPods() {
        long running = evidence.attempt().progress().placed();
        long withPools = Math.max(running, evidence.assessment().autoscaling().placed());
        int placed = (int) (withPools < evidence.wanted() ? withPools : running);
        if (placed == 0
                || placed >= evidence.wanted()
                || evidence.workload().source().count().isEmpty()) {
            return List.of();
        }
        String pods = Prose.count(placed, "pod") + (evidence.kind().finishesPodByPod() ? " at a time" : "");
        return Remedies.of(
                fix -> fix.concede(
                        "run " + pods + " instead of " + evidence.wanted(),
                        "",
                        fix.patch().set(evidence.countField(), placed)),
                evidence);
    }

    /** The trial with the remedy applied; empty if its patch does not apply. */
    Optional<RemedyTrial> after(Remedy remedy) {
        return next.computeIfAbsent(remedy, unused -> after(List.of(remedy)));
    }

    Optional<RemedyTrial> after(List<Remedy> steps) {
        ClusterView view = evidence.view();
        Workload workload = evidence.workload();
        for (Remedy step : steps) {
            deadline.check();
            if (step.change() != null) {
                view = step.change().apply(view);
            } else {
                workload = Objects.requireNonNull(workload.manifest()).patched(step.patch());
                if (workload == null) {
                    return Optional.empty();
                }
            }
        }
        Engine engine = new Engine(view, evidence.assessment().submission().with(workload), deadline);
        Assessment after = evidence.assessment().nextRollout() == null
                ? engine.assess()
                : engine.checkingNextRollout(engine.assess());
        return Optional.of(new RemedyTrial(
                evidence.about(after),
                deadline,
                acceptsPossibleNodes && steps.stream().allMatch(step -> step.change() == null),
                acceptsQueueing));
    }
}
