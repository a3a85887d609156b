package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.pools.PoolOffer;
import io.schedlint.engine.scaleup.Autoscalers;
import io.schedlint.engine.scaleup.LaunchedNode;
import io.schedlint.engine.scaleup.Obstacle;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.FitError;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.Saturating;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * What the cluster's autoscalers would do for a pod set today.
 *
 * @param placed how many pods get a node, counting the nodes that are added
 * @param unsure the pools that we cannot see into, and that may serve the other pods
 * @param obstacles why each pool that was simulated adds no further node
 */
public record Autoscaling(
        Outcome outcome, int placed, List<LaunchedNode> nodes, List<PoolOffer> unsure, List<Obstacle> obstacles) {
    static final Autoscaling NONE = new Autoscaling(Outcome.STUCK, 0, List.of(), List.of(), List.of());

    public enum Outcome {
        /** The simulation got every pod running, on machines that are known to exist. */
        PROMISED,
        /** Nodes that we cannot foresee may be enough. */
        POSSIBLE,
        /** No node that comes will get every pod running. */
        STUCK
    }

    /**
     * @param today the run on the nodes that exist
     * @param withoutOldPods the same without the workload's old pods
     * @param run repeats today's run with a supply of nodes
     */
    static Autoscaling of(
            Attempt today, Attempt withoutOldPods, UpperBound upperBound, Function<Autoscalers, Attempt> run) {
        ClusterView view = today.placement().view();
        WorkloadKind kind = today.placement().admitted().kind();
        if (today.progress().pending() == null || view.pools().isEmpty()) {
            return NONE;
        }
        Autoscalers autoscalers = Autoscalers.of(view);
        Attempt grown = run.apply(autoscalers);
        List<LaunchedNode> nodes = autoscalers.launched();
        int placed = grown.progress().placed();
        if (grown.progress().isComplete()) {
            return new Autoscaling(
                    nodes.isEmpty() ? Outcome.STUCK : Outcome.PROMISED, placed, nodes, List.of(), List.of());
        }
        List<PoolOffer> unsure =
                mayUseNewNodes(today) ? unsure(upperBound, autoscalers, PoolOffer::podsNow) : List.of();
        // A rollout or a Job gets on with room for one pod.
        long supply = supply(unsure, PoolOffer::podsNow);
        long gained = podsOnOtherPools(nodes, unsure);
        boolean isPossible = kind.finishesPodByPod()
                ? supply > 0 || !nodes.isEmpty()
                : grown.progress().pending() != null
                        && supply > 0
                        && (withoutOldPods.progress().isComplete()
                                || Saturating.add(supply, gained) >= withoutOldPods.missing());
        return new Autoscaling(
                isPossible ? Outcome.POSSIBLE : Outcome.STUCK, placed, nodes, unsure, autoscalers.obstacles());
    }

    /**
     * How many pods we have reason to believe would run on the idle cluster, up to {@code enough}. The upper bound leaves out
     * rules that a simulation does not, such as a spread over the zones of new nodes.
     */
    static long podsWhenIdle(
            ClusterView view, AdmittedPod admitted, int enough, UpperBound upperBound, Deadline deadline) {
        PodSetPlacement idle = new PodSetPlacement(
                view.idle(),
                admitted.mayGainTolerations() ? admitted.toleratingEverything() : admitted,
                deadline,
                false);
        NodeSet usable = idle.headroom().usable();
        Autoscalers autoscalers = Autoscalers.ofIdle(view, usable);
        long placed = idle.growingFrom(autoscalers).placeLast(enough);
        return Saturating.add(
                placed, supply(unsure(upperBound, autoscalers, PoolOffer::likelyPods), PoolOffer::likelyPods));
    }

    /** Whether it waits only for nodes that will come or may come. */
    public boolean isRoutine() {
        return outcome != Outcome.STUCK;
    }

    private static List<PoolOffer> unsure(
            UpperBound upperBound, Autoscalers autoscalers, ToLongFunction<PoolOffer> pods) {
        Set<String> ruledOut = autoscalers.obstacles().stream()
                .filter(Obstacle::isCertain)
                .map(obstacle -> obstacle.pool().title())
                .collect(Collectors.toSet());
        return upperBound.offers().stream()
                .filter(offer -> pods.applyAsLong(offer) > 0
                        && !ruledOut.contains(offer.pool().title()))
                .toList();
    }

    private static long supply(List<PoolOffer> offers, ToLongFunction<PoolOffer> pods) {
        return offers.stream().mapToLong(pods).reduce(0, Saturating::add);
    }

    private static long podsOnOtherPools(List<LaunchedNode> nodes, List<PoolOffer> offers) {
        Set<String> titles = offers.stream().map(offer -> offer.pool().title()).collect(Collectors.toSet());
        return nodes.stream()
                .filter(node -> !titles.contains(node.pool().title()))
                .mapToLong(LaunchedNode::pods)
                .sum();
    }

    /** False if the pod is held up by something that no new node of any kind would change. */
    private static boolean mayUseNewNodes(Attempt today) {
        FitError pending = Objects.requireNonNull(today.progress().pending());
        FilterChain chain = today.placement().chain();
        return pending.refusal() == null
                && !chain.lacksAffinityTarget()
                && !chain.mustShareANode()
                && pending.rejections().stream()
                        .noneMatch(found -> found.reason() == Reason.CLAIM_IN_USE
                                || found.reason() == Reason.DEVICES_ELSEWHERE
                                || found.reason() == Reason.NO_VOLUME);
    }
}
