package io.schedlint.workloads;

import io.schedlint.advice.live.LiveFixes;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.schema.StatefulSetSchema;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Finds the fixes of a fault, each proved as the update that its command makes. */
final class StoredWorkloadFixes {
    private StoredWorkloadFixes() {}

    static List<Fix> of(ClusterView view, Fault fault) {
        Submission submission = fault.submission();
        List<Fix> found = StoredWorkloadJudge.withFixes(view, submission).fixes();
        List<Fix> fixes = new ArrayList<>();
        if (!fault.isJudgedItself()) {
            if (submission.workload().isBarePod() && fault.verdict().isAtLeast(Verdict.WAITS)) {
                fixes.addAll(ofPendingPod(view, fault));
            }
            found.stream().filter(fix -> fix.patch().isEmpty()).forEach(fixes::add);
            return fixes;
        }
        Workload stored = submission.workload();
        fixes.addAll(rolledOut(view, stored, found));
        if ((!submission.restarts() || stored.strategy().partition() > 0)
                && fault.verdict().isAtLeast(Verdict.WAITS)
                && !fault.judgement().waitsRoutinely()
                && fixes.stream().allMatch(fix -> fix.patch().isEmpty())) {
            fixes.addAll(0, ignoringOldPods(view, stored));
        }
        return fixes.subList(0, Math.min(fixes.size(), StoredWorkloadJudge.FIXES));
    }

    /** A pod of the workload was judged, because the workload's template is not at fault. */
    private static List<Fix> ofPendingPod(ClusterView view, Fault fault) {
        Pod pod = view.find(fault.submission().workload().key(), Pod.class);
        TopLevelWorkload owner = pod == null ? null : new TopLevelWorkloads(view).of(pod);
        return owner == null || owner.isUnknownController()
                ? List.of()
                : proved(view, owner.parts().get(0), LiveFixes::replacingPendingPods);
    }

    /** Where the old pods defeat every patch, this looks for what the template needs, and then deals with them. */
    private static List<Fix> ignoringOldPods(ClusterView view, Workload stored) {
        Judgement restart = StoredWorkloadJudge.withFixes(view, Submission.restart(withoutPartition(stored)));
        return restart.verdict() == Verdict.SCHEDULABLE || restart.waitsRoutinely()
                ? proved(view, stored, LiveFixes::replacingPendingPods)
                : rolledOut(
                        view,
                        stored,
                        restart.fixes().stream()
                                .filter(fix -> !fix.patch().isEmpty())
                                .toList());
    }

    private static List<Fix> rolledOut(ClusterView view, Workload stored, List<Fix> fixes) {
        return proved(view, stored, live -> live.rolledOut(fixes));
    }

    private static List<Fix> proved(ClusterView view, Workload stored, Function<LiveFixes, List<Fix>> proof) {
        Deadline deadline = Deadline.after(StoredWorkloadJudge.PATIENCE);
        try {
            return StoredWorkloadJudge.withinMemory(
                    () -> deadline.bound(() -> proof.apply(new LiveFixes(view, stored, deadline))));
        } catch (Deadline.OutOfTime late) {
            return List.of();
        }
    }

    /** Below a partition, pods come from the old template, so no change to the template would seem to help. */
    private static Workload withoutPartition(Workload stored) {
        Manifest manifest = stored.manifest();
        return stored.strategy().partition() == 0 || manifest == null
                ? stored
                : Objects.requireNonNullElse(
                        manifest.patched(List.of(
                                PatchOperation.replace(StatefulSetSchema.STRATEGY + "/rollingUpdate/partition", 0))),
                        stored);
    }
}
