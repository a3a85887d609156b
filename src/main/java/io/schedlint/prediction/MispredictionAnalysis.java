package io.schedlint.prediction;

import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.GroupAssessment;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.engine.scaleup.Obstacle;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.StoredWorkloadJudge;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out why a workload did not behave as predicted. The engine is deterministic, so if it now agrees with what
 * happened, a change in the cluster explains the difference. Two changes do not excuse a wrong verdict, since it should
 * allow for them: new nodes, and mutations of pods at admission.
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

    /** Whether the verdict is no longer {@code never}, even without the nodes that were added since. */
    boolean isNoLongerNever() {
        ViewEditor before = view.edit();
        prediction.baseline().newNodes(view).forEach(node -> before.remove(node.key()));
        Judgement now = StoredWorkloadJudge.explained(before.build(), Submission.restart(seen.stored()));
        return now.verdict() != Verdict.NEVER && !restsOnMutation(now);
    }

    /**
     * Analyses a {@code never} workload that runs. Returns null if a change in the cluster explains it.
     *
     * @param wasStuck whether the workload was seen to be stuck before it ran
     */
    @Nullable
    Misprediction ofNever(boolean wasStuck) {
        boolean isNoLongerNever = isNoLongerNever();
        // The old pods of a deadlock are gone now, so the engine cannot be asked about them again.
        boolean wasDeadlock = prediction.codes().contains(Code.ROLLOUT_DEADLOCK);
        if (isNoLongerNever && !wasDeadlock) {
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
        return isNoLongerNever && wasStuck ? null : ran();
    }

    /** Analyses a {@code waits} workload that ran at once. Returns null if a change in the cluster explains it. */
    @Nullable
    Misprediction ofWaits() {
        Judgement now = StoredWorkloadJudge.explained(view, Submission.restart(seen.stored()));
        return now.verdict().isAtLeast(Verdict.WAITS) || restsOnMutation(now) ? ran() : null;
    }

    /** Analyses a {@code schedulable} workload that is stuck. Returns null if a change in the cluster explains it. */
    @Nullable
    Misprediction ofSchedulable() {
        Workload stored = seen.stored();
        // Judge a restart if possible. Otherwise the nodes that its own pods landed on would look like a change.
        Judgement now = StoredWorkloadJudge.explained(
                view, seen.isRolling() ? Submission.update(stored, stored) : Submission.restart(stored));
        if (now.verdict().isAtLeast(Verdict.WAITS) && !restsOnMutation(now)) {
            return null;
        }
        return misprediction(
                "it is stuck at " + seen.placed() + " of " + Prose.count(seen.needed(), "pod") + " ("
                        + seen.stuckReason() + ")",
                seen.pods().stream().filter(pod -> !pod.isPlaced()).findFirst().orElse(null),
                "run schedlint explain --server-dry-run to see whether the API server changes or refuses its pods",
                "");
    }

    /**
     * Analyses a workload that is stuck although nodes were promised for it. Returns null if a change in the cluster explains
     * it. A failed launch is no such change, since it is the promised node that did not come.
     */
    @Nullable
    Misprediction ofScaleUp() {
        Submission asItIs = Submission.update(seen.stored(), seen.stored());
        GroupAssessment now = new Solver(view).assess(asItIs, StoredWorkloadJudge.PATIENCE);
        boolean hasFailed = now.sets().stream()
                .flatMap(set -> set.autoscaling().obstacles().stream())
                .anyMatch(obstacle -> obstacle.detail() == Obstacle.Halted.BACKOFF);
        if (!hasFailed && !now.autoscalerWillHelp() && now.verdict() != Verdict.SCHEDULABLE) {
            return null;
        }
        List<String> pools =
                prediction.scaleUp().stream().map(AddedNodes::title).toList();
        return new Misprediction(
                "it is stuck at %s of %s, and the nodes that %s should have added have not appeared"
                        .formatted(seen.placed(), Prose.count(seen.needed(), "pod"), Prose.list(pools)),
                "read the autoscaler's Events and log: the cloud provider may be out of such machines, or a quota may be used up",
                "",
                false);
    }

    private Misprediction onNewNode(UnexpectedNode unexpectedNode) {
        boolean isAutoscaled = unexpectedNode.showsAnAutoscaler();
        return new Misprediction(
                "it runs on the new node " + unexpectedNode.describe()
                        + ", which matches no node pool that schedlint knows"
                        + (isAutoscaled
                                ? ""
                                : "; the node shows no sign of an autoscaler, so someone may have added it by hand"),
                (isAutoscaled ? "declare" : "if such nodes are added automatically, declare")
                        + " the pool in schedlint's settings, with its real maxNodes",
                unexpectedNode.setting(),
                !isAutoscaled);
    }

    private Misprediction ran() {
        Pod pod = seen.pods().stream().filter(Pod::isPlaced).findFirst().orElse(null);
        String codes = prediction.codes().stream().map(Code::title).sorted().collect(Collectors.joining(","));
        return misprediction(
                "it runs" + (pod == null ? "" : " on " + pod.nodeName()),
                pod,
                "no setting can describe this case; to waive the finding, annotate the workload",
                "schedlint.io/ignore: " + (codes.isEmpty() ? "all" : codes));
    }

    /** Adds how the pod differs from its template, if it does. A setting that declares this replaces the fallback. */
    private Misprediction misprediction(String happened, @Nullable Pod pod, String fallback, String fallbackSetting) {
        PodMutation mutation = pod == null ? null : PodMutation.of(view, seen.stored(), pod);
        if (mutation == null) {
            return new Misprediction(
                    happened + ", although schedlint saw no change that explains it", fallback, fallbackSetting, false);
        }
        String difference = mutation.describe() + " in its pods, and " + happened;
        String setting = mutation.setting(seen.stored().namespace());
        return setting.isEmpty()
                ? new Misprediction(difference, fallback, fallbackSetting, false)
                : new Misprediction(
                        difference, "declare this change to the pods in schedlint's settings", setting, false);
    }

    /** The engine infers mutations from running pods, including this workload's, so such a finding is hindsight. */
    private static boolean restsOnMutation(Judgement judgement) {
        return Stream.concat(judgement.findings().stream(), judgement.waived().stream())
                .anyMatch(finding -> finding.code() == Code.POD_ALTERED);
    }
}
