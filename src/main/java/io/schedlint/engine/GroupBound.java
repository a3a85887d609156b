package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Compares what several pod sets need in total with the quotas and with the idle nodes. */
public final class GroupBound {
    private GroupBound() {}

    /** The permanent shortages of one object's pod sets, which run together unless pods may finish one by one. */
    static List<Shortage> ofOneObject(ClusterView view, List<Assessment> sets) {
        if (sets.size() < 2
                || sets.get(0).admitted().kind().finishesPodByPod()
                || sets.stream().anyMatch(set -> set.verdict() == Verdict.NEVER)
                || sets.stream().noneMatch(set -> set.verdict() == Verdict.WAITS)) {
            return List.of();
        }
        return find(view, sets, set -> true).stream()
                .filter(Shortage::isLasting)
                .toList();
    }

    /** @param sets the pod sets, each assessed as if it were applied alone */
    public static List<Shortage> ofRelease(ClusterView view, List<Assessment> sets) {
        return find(view, sets, GroupBound::runsForGood);
    }

    private static List<Shortage> find(
            ClusterView view, List<Assessment> sets, Predicate<Assessment> runsBesideOthers) {
        List<PodSetDemand> demands = sets.stream()
                .filter(set -> set.queue() == null || set.queue().hasFixedPods())
                .map(set -> PodSetDemand.of(set, runsBesideOthers.test(set)))
                .filter(Objects::nonNull)
                .toList();
        return Stream.concat(QuotaShortages.among(demands).stream(), new RoomShortages(view, demands).find().stream())
                .toList();
    }

    /** A Job's pods end, as may a bare pod that is not always restarted, so they need not run beside the others. */
    private static boolean runsForGood(Assessment set) {
        Workload workload = set.submission().workload();
        Object policy = workload.manifest() == null
                ? null
                : workload.manifest().at(workload.source().spec() + "/restartPolicy");
        return !set.admitted().kind().ends() && (policy == null || policy.equals("Always"));
    }
}
