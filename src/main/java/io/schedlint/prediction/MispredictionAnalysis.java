package io.schedlint.prediction;

import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.Submission;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.StoredWorkloadJudge;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks why a workload did not do as predicted. The engine gives one answer for one cluster, so where it now agrees with what
 * happened, something has changed that explains it. Two changes are no excuse, since a verdict should allow for them: new
 * nodes, and what is done to pods on their way in.
 */
final class MispredictionAnalysis {
    private final Prediction prediction;
    private final ObservedProgress seen;
    private final ClusterView view;

    MispredictionAnalysis(Prediction prediction, ObservedProgress seen, ClusterView view) {
        this.prediction = prediction;
        this.seen = seen;
        this.view = view;
    }

    /** Whether a {@code never} has stopped being one, with no help from new nodes. */
    boolean isLifted() {
        ViewEditor before = view.edit();
        prediction.baseline().newNodes(view).forEach(node -> before.remove(node.key()));
        Judgement now = StoredWorkloadJudge.explained(before.build(), Submission.restart(seen.stored()));
        return now.verdict() != Verdict.NEVER && !restsOnAlteration(now);
    }

    /**
     * For a {@code never} that runs; null if a change explains it.
     *
     * @param wasStuck it was seen to be held up first
     */
    @Nullable
    Misprediction ofNever(boolean wasStuck) {
        boolean isLifted = isLifted();
        // The old pods of a deadlock are gone now, so the engine cannot be asked about them again.
        boolean wasDeadlock = prediction.codes().contains(Code.ROLLOUT_DEADLOCK);
        if (isLifted && !wasDeadlock) {
            return null;
        }
        Set<String> hosts = seen.pods().stream().map(Pod::nodeName).collect(Collectors.toSet());
        Node host = prediction.baseline().newNodes(view).stream()
                .filter(node -> hosts.contains(node.name()))
                .findFirst()
                .orElse(null);
        if (host != null
                && StoredWorkloadJudge.explained(view, Submission.restart(seen.stored()))
                                .verdict()
                        != Verdict.NEVER) {
            return onNewNode(new UnexpectedNode(host, view));
        }
        return isLifted && wasStuck ? null : ran();
    }

    /** For a {@code waits} that ran without waiting; null if a change explains it. */
    @Nullable
    Misprediction ofWaits() {
        Judgement now = StoredWorkloadJudge.explained(view, Submission.restart(seen.stored()));
        return now.verdict().isAtLeast(Verdict.WAITS) || restsOnAlteration(now) ? ran() : null;
    }

    /** For a {@code schedulable} that is stuck; null if a change explains it. */
    @Nullable
    Misprediction ofSchedulable() {
        Workload stored = seen.stored();
        // Placed afresh where it can be, or its own pods' scatter over the nodes would pass for a change.
        Judgement now = StoredWorkloadJudge.explained(
                view, seen.isRolling() ? Submission.update(stored, stored) : Submission.restart(stored));
        if (now.verdict().isAtLeast(Verdict.WAITS) && !restsOnAlteration(now)) {
            return null;
        }
        return told(
                "it is stuck at " + seen.placed() + " of " + Prose.count(seen.needed(), "pod") + " (" + seen.holdup()
                        + ")",
                seen.pods().stream().filter(pod -> !pod.isPlaced()).findFirst().orElse(null),
                "schedlint explain --server-dry-run asks the API server what becomes of its pods",
                "");
    }

    private Misprediction onNewNode(UnexpectedNode unexpectedNode) {
        boolean isAutoscaled = unexpectedNode.showsAnAutoscaler();
        return new Misprediction(
                "it runs on the new node " + unexpectedNode.describe() + ", which no known pool could have made"
                        + (isAutoscaled ? "" : "; it shows no sign of an autoscaler, so someone may have added it"),
                (isAutoscaled ? "declare" : "if such nodes come by themselves, declare")
                        + " the pool in schedlint's settings, with its real maxNodes",
                unexpectedNode.setting(),
                !isAutoscaled);
    }

    private Misprediction ran() {
        Pod pod = seen.pods().stream().filter(Pod::isPlaced).findFirst().orElse(null);
        String codes = prediction.codes().stream().map(Code::title).sorted().collect(Collectors.joining(","));
        return told(
                "it runs" + (pod == null ? "" : " on " + pod.nodeName()),
                pod,
                "no setting describes this; to waive the finding, annotate the workload",
                "schedlint.io/ignore: " + (codes.isEmpty() ? "all" : codes));
    }

    /** With how the pod differs from its template, if it does. A setting that declares it replaces the fallback. */
    private Misprediction told(String happened, @Nullable Pod pod, String fallback, String fallbackSetting) {
        PodMutation alteration = pod == null ? null : PodMutation.of(view, seen.stored(), pod);
        if (alteration == null) {
            return new Misprediction(
                    happened + ", though no change in view explains it", fallback, fallbackSetting, false);
        }
        String difference = alteration.describe() + " in its pods, and " + happened;
        String setting = alteration.setting(seen.stored().namespace());
        return setting.isEmpty()
                ? new Misprediction(difference, fallback, fallbackSetting, false)
                : new Misprediction(difference, "declare it in schedlint's settings", setting, false);
    }

    /** The engine learns from running pods, and so from these very ones. */
    private static boolean restsOnAlteration(Judgement judgement) {
        return Stream.concat(judgement.findings().stream(), judgement.waived().stream())
                .anyMatch(finding -> finding.code() == Code.POD_ALTERED);
    }
}
