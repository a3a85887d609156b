package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.admission.VerticalScaling;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one pod set needs once its whole group is running.
 *
 * @param kept its pods that stay as they are
 * @param more how many pods it gets in addition
 * @param lasts whether its pods must run at the same time as those of the other sets
 */
record PodSetDemand(Assessment alone, List<Pod> kept, long more, boolean lasts) {
    /** Returns null if the demand is not known, as for a StatefulSet with a partition. */
    static @Nullable PodSetDemand of(Assessment alone, boolean lasts) {
        Workload workload = alone.submission().workload();
        OwnPods own = alone.submission().ownPods(alone.today().placement().view());
        boolean keepsOld = workload.strategy().partition() > 0
                || (workload.strategy().type() == Strategy.Type.ON_DELETE
                        && !own.outdated().isEmpty());
        // A recommendation may fall, and pods that replace another workload's must not be added to those.
        boolean mayNeedLess = VerticalScaling.scalerOf(alone.today().placement().view(), workload) != null
                || workload.source().has(OperatorPodSet.Rule.REPLACES_SOURCE_PODS);
        if (keepsOld
                || mayNeedLess
                || alone.verdict() == Verdict.UNKNOWN
                || alone.cure() != null
                || !alone.admitted().kind().startsAtOnce()) {
            return null;
        }
        int wanted = alone.admitted().kind().isDaemonSet() ? alone.placed() : alone.wanted();
        List<Pod> kept =
                own.current().stream().filter(Pod::isPlaced).limit(wanted).toList();
        return new PodSetDemand(alone, kept, wanted - kept.size(), lasts);
    }

    Pod pod() {
        return alone.admitted().pod();
    }

    ObjectKey key() {
        return alone.submission().workload().key();
    }

    ClusterView view() {
        return alone.today().placement().view();
    }

    /** Whether admission may give the pod another spec than the one we assume. */
    boolean mayDiffer() {
        return !Assumptions.likeliest(view(), pod().namespace(), true)
                        .alternatives(view(), alone.submission().workload())
                        .isEmpty()
                || alone.admitted().mayGainTolerations();
    }
}
