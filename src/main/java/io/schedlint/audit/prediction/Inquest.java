package io.schedlint.audit.prediction;

import io.schedlint.advice.words.Prose;
import io.schedlint.audit.Judge;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.engine.Submission;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks why a workload did not do as predicted. The engine gives one answer for one cluster, so where it now agrees with what
 * happened, something has changed that explains it. Two changes are no excuse, since a verdict should allow for them: new
 * nodes, and what is done to pods on their way in.
 */
final class Inquest {
    private final Prediction prediction;
    private final Sighting seen;
    private final ClusterView view;

    Inquest(Prediction prediction, Sighting seen, ClusterView view) {
        this.prediction = prediction;
        this.seen = seen;
        this.view = view;
    }

    /** Whether a {@code never} has stopped being one, with no help from new nodes. */
    boolean isLifted() {
        Editor before = view.edit();
        prediction.landmarks().newNodes(view).forEach(node -> before.remove(node.key()));
        Judgement now = Judge.explained(before.build(), Submission.restart(seen.stored()));
        return now.verdict() != Verdict.NEVER && !restsOnAlteration(now);
    }

    /**
     * For a {@code never} that runs; null if a change explains it.
     *
     * @param wasStuck it was seen to be held up first
     */
    @Nullable
    Contradiction ofNever(boolean wasStuck) {
        boolean isLifted = isLifted();
        // The old pods of a deadlock are gone now, so the engine cannot be asked about them again.
        boolean wasDeadlock = prediction.codes().contains(Code.ROLLOUT_DEADLOCK);
        if (isLifted && !wasDeadlock) {
            return null;
        }
        Set<String> hosts = seen.pods().stream().map(Pod::nodeName).collect(Collectors.toSet());
        Node host = prediction.landmarks().newNodes(view).stream()
                .filter(node -> hosts.contains(node.name()))
                .findFirst()
                .orElse(null);
        if (host != null
                && Judge.explained(view, Submission.restart(seen.stored())).verdict() != Verdict.NEVER) {
            return onNewNode(new Newcomer(host, view));
        }
        return isLifted && wasStuck ? null : ran();
    }

    /** For a {@code waits} that ran without waiting; null if a change explains it. */
    @Nullable
    Contradiction ofWaits() {
        Judgement now = Judge.explained(view, Submission.restart(seen.stored()));
        return now.verdict().isAtLeast(Verdict.WAITS) || restsOnAlteration(now) ? ran() : null;
    }

    /** For a {@code schedulable} that is stuck; null if a change explains it. */
    @Nullable
    Contradiction ofSchedulable() {
        Workload stored = seen.stored();
        // Placed afresh where it can be, or its own pods' scatter over the nodes would pass for a change.
        Judgement now = Judge.explained(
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

    private Contradiction onNewNode(Newcomer newcomer) {
        boolean isAutoscaled = newcomer.showsAnAutoscaler();
        return new Contradiction(
                "it runs on the new node " + newcomer.describe() + ", which no known pool could have made"
                        + (isAutoscaled ? "" : "; it shows no sign of an autoscaler, so someone may have added it"),
                (isAutoscaled ? "declare" : "if such nodes come by themselves, declare")
                        + " the pool in schedlint's settings, with its real maxNodes",
                newcomer.setting(),
                !isAutoscaled);
    }

    private Contradiction ran() {
        Pod pod = seen.pods().stream().filter(Pod::isPlaced).findFirst().orElse(null);
        String codes = prediction.codes().stream().map(Code::title).sorted().collect(Collectors.joining(","));
        return told(
                "it runs" + (pod == null ? "" : " on " + pod.nodeName()),
                pod,
                "no setting describes this; to waive the finding, annotate the workload",
                "schedlint.io/ignore: " + (codes.isEmpty() ? "all" : codes));
    }

    /** With how the pod differs from its template, if it does. A setting that declares it replaces the fallback. */
    private Contradiction told(String happened, @Nullable Pod pod, String fallback, String fallbackSetting) {
        Alteration alteration = pod == null ? null : Alteration.of(view, seen.stored(), pod);
        if (alteration == null) {
            return new Contradiction(
                    happened + ", though no change in view explains it", fallback, fallbackSetting, false);
        }
        String difference = alteration.describe() + " in its pods, and " + happened;
        String setting = alteration.setting(seen.stored().namespace());
        return setting.isEmpty()
                ? new Contradiction(difference, fallback, fallbackSetting, false)
                : new Contradiction(difference, "declare it in schedlint's settings", setting, false);
    }

    /** The engine learns from running pods, and so from these very ones. */
    private static boolean restsOnAlteration(Judgement judgement) {
        return Stream.concat(judgement.findings().stream(), judgement.waived().stream())
                .anyMatch(finding -> finding.code() == Code.POD_ALTERED);
    }
}
