package io.schedlint.prediction;

import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.PodCreation;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Workload;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The verdict that was given for one version of a workload. It holds no reference to the manifest or the view.
 *
 * @param codes the codes of its findings, including waived ones but not notes
 * @param decisiveCodes those of the codes that the verdict rests on
 * @param mayRunSoon whether a {@code waits} only competes with other workloads, waits its turn in a queue, or expects a node from an autoscaler
 * @param scaleUp the nodes that were promised
 * @param oldRevisions the generated labels of the pods that it replaces. Until its controller has acted, nothing else
 *     distinguishes those pods from new ones.
 */
public record Prediction(
        Version version,
        Instant time,
        Verdict verdict,
        int wanted,
        Set<Code> codes,
        Set<Code> decisiveCodes,
        boolean mayRunSoon,
        List<AddedNodes> scaleUp,
        Set<List<String>> oldRevisions,
        NodeBaseline baseline) {
    /** The longest name that an API server stores. */
    private static final int LONGEST_NAME = 253;

    /** The verdicts that can be checked. {@code unknown} predicts nothing. */
    public static final List<Verdict> VERDICTS = List.of(Verdict.NEVER, Verdict.WAITS, Verdict.SCHEDULABLE);

    /** @param shape a hash of everything else that decides which pods the workload gets */
    record Version(ObjectKey key, int shape, long replicas) {
        static Version of(Workload workload) {
            Revision revision = workload.podSets().get(0).template().revision();
            // A Job's count falls as its pods succeed.
            long replicas = WorkloadKinds.of(workload).finishesPodByPod()
                    ? 0
                    : workload.podSets().stream()
                            .mapToLong(set -> Objects.requireNonNullElse(set.replicas(), 1))
                            .sum();
            return new Version(
                    workload.key(),
                    Objects.hash(revision.digest(), revision.restartedAt(), workload.strategy(), workload.suspended()),
                    replicas);
        }
    }

    /**
     * Returns null if the verdict predicts nothing, or if no pod is about to be created that could test it.
     *
     * @param view the view that the workload was judged on
     */
    public static @Nullable Prediction of(Submission submission, ClusterView view, Judgement judgement, Instant time) {
        Workload workload = submission.workload();
        if (!VERDICTS.contains(judgement.verdict())
                || judgement.wanted() == 0
                || Math.max(workload.name().length(), workload.namespace().length()) > LONGEST_NAME
                || !bringsPods(submission, view)) {
            return null;
        }
        Set<Code> codes = codes(judgement, Set.of(Severity.ERROR, Severity.WARNING));
        return new Prediction(
                Version.of(workload),
                time,
                judgement.verdict(),
                judgement.wanted(),
                codes,
                judgement.verdict() == Verdict.NEVER ? codes(judgement, Set.of(Severity.ERROR)) : codes,
                judgement.autoscalerWillHelp() || judgement.waitsItsTurn() || codes.contains(Code.COMPETITION),
                judgement.scaleUp(),
                oldRevisions(submission, view),
                judgement.verdict() == Verdict.NEVER ? NodeBaseline.of(view) : NodeBaseline.NONE);
    }

    private static Set<Code> codes(Judgement judgement, Set<Severity> severities) {
        return Stream.concat(judgement.findings().stream(), judgement.waived().stream())
                .filter(finding -> severities.contains(finding.severity()))
                .map(Finding::code)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static boolean bringsPods(Submission submission, ClusterView view) {
        Workload workload = submission.workload();
        if (workload.suspended() || !WorkloadKinds.of(workload).startsAtOnce()) {
            return false;
        }
        Workload previous = submission.previous();
        if (previous == null) {
            // The API server calls webhooks before it finds that the name is taken.
            return view.workload(workload.key()) == null;
        }
        return submission.bySet().stream().allMatch(part -> part.startsRollout() || keepsTemplate(part));
    }

    private static boolean keepsTemplate(Submission part) {
        Workload previous = part.previous();
        return previous == null
                || part.workload()
                        .template()
                        .revision()
                        .keeps(previous.template().revision());
    }

    private static Set<List<String>> oldRevisions(Submission submission, ClusterView view) {
        return submission.bySet().stream()
                // A workload of the same name that was just deleted may have left pods.
                .flatMap(part -> (part.previous() == null
                                ? OwnPods.of(view, part.workload()).all()
                                : part.ownPods(view).outdated())
                        .stream())
                .map(pod -> revision(submission.workload(), pod))
                .filter(revision -> !revision.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    private static List<String> revision(Workload workload, Pod pod) {
        return PodCreation.of(workload).generatedLabels().stream()
                .map(pod.labels()::get)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Whether the workload waives all that the verdict rests on. The annotation may be newer than the verdict. */
    boolean isWaivedBy(Workload stored) {
        return verdict != Verdict.SCHEDULABLE
                && !decisiveCodes.isEmpty()
                && decisiveCodes.stream().allMatch(code -> Advisor.isWaived(stored, code));
    }

    boolean isOld(Workload stored, Pod pod) {
        return oldRevisions.contains(revision(stored, pod));
    }

    /** Returns null if the view lacks the workload, or holds another version of it. */
    @Nullable
    Workload storedIn(ClusterView view) {
        Workload stored = view.workload(version.key());
        if (stored == null || stored.deleting()) {
            return null;
        }
        Version found = Version.of(stored);
        // The verdict has allowed for an autoscaler's minimum.
        return found.shape() == version.shape()
                        && (found.replicas() == version.replicas() || found.replicas() == wanted)
                ? stored
                : null;
    }
}
