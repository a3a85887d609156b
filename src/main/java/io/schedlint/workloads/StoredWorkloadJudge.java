package io.schedlint.workloads;

import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.heap.MemoryLimit;
import io.schedlint.model.Effort;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import java.time.Duration;
import java.util.function.Supplier;

/** Judges stored workloads for a user who may read the whole cluster. Each gets a time and a memory limit. */
public final class StoredWorkloadJudge {
    public static final Duration PATIENCE = Duration.ofSeconds(20);
    static final int FIXES = 3;
    private static final long MOST_MIB = (Runtime.getRuntime().maxMemory() >> 20) / 4;

    private StoredWorkloadJudge() {}

    /** Returns only the verdict, which is far cheaper to compute than its explanation. */
    public static Verdict verdict(ClusterView view, Submission submission) {
        try {
            Deadline deadline = Deadline.after(PATIENCE);
            return withinMemory(() -> deadline.bound(
                    () -> new Engine(view, submission, deadline).assess().verdict()));
        } catch (Deadline.OutOfTime late) {
            return Verdict.UNKNOWN;
        }
    }

    public static Judgement explained(ClusterView view, Submission submission) {
        return judge(view, submission, new Advisor.Options(PATIENCE, true, 0));
    }

    public static Judgement withFixes(ClusterView view, Submission submission) {
        return judge(view, submission, new Advisor.Options(PATIENCE, true, FIXES));
    }

    /** Applies a memory limit, because a stored workload may never have passed the limits of an admission review. */
    public static Judgement judge(ClusterView view, Submission submission, Advisor.Options options) {
        return withinMemory(() -> Advisor.judge(view, submission, options));
    }

    static <T> T withinMemory(Supplier<T> work) {
        return Effort.within(new MemoryLimit(MOST_MIB)::check, work);
    }

    /** Copies a judgement with another name or other pod counts, so that it can stand for a whole workload. */
    public static Judgement restated(Judgement part, ObjectKey key, long wanted, long placed) {
        return new Judgement(
                key,
                part.verdict(),
                (int) Math.min(wanted, Integer.MAX_VALUE),
                (int) Math.min(placed, Integer.MAX_VALUE),
                part.schedulerMessage(),
                part.dropouts(),
                part.findings(),
                part.waived(),
                part.fixes(),
                part.autoscalerWillHelp(),
                part.scaleUp(),
                part.cutShort());
    }
}
