package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.Lazy;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.util.function.Supplier;

/** Judges a workload without the drained nodes, since the engine by itself treats a cordon as temporary. */
public final class NodeRemoval {
    private final Lazy<ClusterView> remaining;
    private final Deadline deadline;

    /** @param remaining the cluster without the drained nodes */
    public NodeRemoval(Supplier<ClusterView> remaining, Deadline deadline) {
        this.remaining = new Lazy<>(remaining);
        this.deadline = deadline;
    }

    /** A workload that waits while the nodes are cordoned never runs if only one of them could end the wait. */
    public Verdict verdict(Workload workload, Verdict whileCordoned) {
        if (whileCordoned != Verdict.WAITS) {
            return whileCordoned;
        }
        ClusterView view = remaining.get();
        Verdict without = new Engine(view, Submission.restart(workload), deadline)
                .assess()
                .verdict();
        return without == Verdict.NEVER
                        || (without == Verdict.UNKNOWN && view.nodes().size() == 0)
                ? Verdict.NEVER
                : whileCordoned;
    }
}
