package io.schedlint.audit.whatif;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.model.node.Node;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The engine takes a cordon for something that passes. Of a drain, the question is how things go without the node. */
final class DrainedNodes {
    private static final String HINT =
            "the other nodes cannot take its place even when empty: add one that can before the drain";

    private final ClusterView before;
    private final List<NodeChange> changes;
    private final List<Node> replacements;
    private final Deadline deadline;
    private @Nullable ClusterView withoutThem;

    DrainedNodes(ClusterView before, List<NodeChange> changes, List<Node> replacements, Deadline deadline) {
        this.replacements = replacements;
        this.before = before;
        this.changes = changes;
        this.deadline = deadline;
    }

    /** Turns a {@code waits} into a {@code never} where only a drained node could end the wait. */
    Judgement restate(Judgement judgement, Workload workload) {
        if (judgement.verdict() != Verdict.WAITS
                || changes.stream().noneMatch(NodeChange::drained)
                || !areNeededBy(workload)) {
            return judgement;
        }
        List<Finding> findings = judgement.findings().stream()
                .map(finding -> finding.code() == Code.NODE_UNAVAILABLE
                        ? new Finding(
                                finding.code(),
                                Severity.ERROR,
                                finding.field(),
                                finding.message(),
                                HINT,
                                finding.involved())
                        : finding)
                .toList();
        return judgement.with(Verdict.NEVER, findings);
    }

    /** Whether the verdict is one that {@link #restate} made, and that an audit would therefore not give. */
    static boolean isRestated(Judgement judgement) {
        return judgement.findings().stream().anyMatch(finding -> finding.hint().equals(HINT));
    }

    private boolean areNeededBy(Workload workload) {
        if (withoutThem == null) {
            Editor editor = before.edit();
            for (NodeChange change : changes) {
                if (change.drained()) {
                    editor.remove(change.node().key());
                } else {
                    editor.put(change.node());
                }
            }
            replacements.forEach(editor::put);
            withoutThem = editor.build();
        }
        Verdict verdict = new Engine(withoutThem, Submission.restart(workload), deadline)
                .assess()
                .verdict();
        return verdict == Verdict.NEVER
                || (verdict == Verdict.UNKNOWN && withoutThem.nodes().size() == 0);
    }
}
