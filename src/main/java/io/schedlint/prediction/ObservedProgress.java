package io.schedlint.prediction;

import io.schedlint.audit.Symptoms;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.Moment;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How far a workload has got since its verdict was predicted.
 *
 * @param pods the pods of the predicted template
 * @param placed how many pods have a node, including old ones that the update leaves alone
 * @param needed how many placed pods confirm {@code schedulable}, or end another verdict; 0 if no pod is due any more
 * @param stuckReason the cluster's reason why the other pods are not created or bound; null if there is none
 * @param isRolling whether it still has old pods
 * @param isMakingRoom whether some of its pods are terminating
 */
record ObservedProgress(
        Workload stored,
        List<Pod> pods,
        long placed,
        long needed,
        @Nullable String stuckReason,
        boolean isRolling,
        boolean isMakingRoom) {
    static ObservedProgress of(Prediction prediction, Workload stored, ClusterView view, Instant now) {
        WorkloadKind kind = WorkloadKinds.of(stored);
        Symptoms symptoms = new Symptoms(view, Moment.at(now));
        // One pod may match two pod sets.
        Map<String, Pod> pods = new TreeMap<>();
        boolean mustStart = false;
        long heldBack = 0;
        long due = 0;
        String stuckReason = null;
        boolean isRolling = false;
        boolean isMakingRoom = false;
        for (Workload part : stored.bySet()) {
            OwnPods seen = OwnPods.of(view, part);
            Set<String> current = seen.current().stream().map(Pod::name).collect(Collectors.toSet());
            OwnPods own =
                    OwnPods.sorted(seen.all(), pod -> current.contains(pod.name()) && !prediction.isOld(stored, pod));
            own.current().forEach(pod -> pods.put(pod.name(), pod));
            heldBack += own.outdated().stream()
                    .filter(pod -> pod.isPlaced() && RollsOut.of(part).isHeldBack(part, pod))
                    .count();
            due += kind.desiredPods(view, part);
            mustStart |= isUpToTheKubelet(prediction, part);
            stuckReason = stuckReason != null ? stuckReason : symptoms.stuckReason(part, own);
            isRolling |= !own.outdated().isEmpty();
            isMakingRoom |= !own.leaving().isEmpty();
        }
        Predicate<Pod> counts =
                mustStart ? pod -> pod.waiting() == null && view.nodes().number(pod.nodeName()) >= 0 : Pod::isPlaced;
        int wanted = kind.finishesPodByPod() || kind.isDaemonSet()
                ? (int) Math.min(prediction.wanted(), due)
                : prediction.wanted();
        return new ObservedProgress(
                stored,
                List.copyOf(pods.values()),
                heldBack + pods.values().stream().filter(counts).count(),
                prediction.verdict() == Verdict.NEVER ? Math.min(wanted, kind.usefulMinimum(wanted)) : wanted,
                stuckReason,
                isRolling,
                isMakingRoom);
    }

    /** Whether the predicted failure would show only after the pod has a node. */
    private static boolean isUpToTheKubelet(Prediction prediction, Workload part) {
        return prediction.verdict() != Verdict.SCHEDULABLE
                && (!part.template().spec().nodeRules().nodeName().isEmpty()
                        || prediction.codes().contains(Code.OPERATING_SYSTEM)
                        || prediction.codes().contains(Code.DRIVER_MISSING));
    }

    boolean runs() {
        return placed >= needed;
    }
}
