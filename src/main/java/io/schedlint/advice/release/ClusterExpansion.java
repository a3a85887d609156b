package io.schedlint.advice.release;

import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.size.QuotaCauses;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.GroupAssessment;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.engine.simulation.QuotaLedger;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Verdict;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Finds one set of quota increases and new nodes that lets all of a release's competing workloads run. */
final class ClusterExpansion {
    private static final int MOST_PASSES = 5;
    private static final int MOST_STEPS = 6;
    private static final int MOST_NODES = 500;

    private record Line(ObjectKey quota, String name) {}

    private final ClusterView base;
    private final Duration budget;
    private final Map<Line, Quantity> quotas = new LinkedHashMap<>();
    private final Map<Node, Long> nodes = new LinkedHashMap<>();

    ClusterExpansion(ClusterView base, Duration budget) {
        this.base = base;
        this.budget = budget;
    }

    /**
     * Each pass applies the workloads in order and adds what each lacks. A pass that adds nothing proves the fix.
     *
     * @param needy the workloads that must run; the others only use up resources
     */
    @Nullable
    Fix find(List<Submission> order, Set<ObjectKey> needy) {
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            ClusterView view = enlarged();
            boolean hasAdded = false;
            for (Submission submission : order) {
                GroupAssessment group = new Solver(view).assess(submission, budget);
                for (int step = 0;
                        needy.contains(submission.workload().key()) && group.verdict() != Verdict.SCHEDULABLE;
                        step++) {
                    view = step == MOST_STEPS ? null : relieved(group);
                    if (view == null) {
                        return null;
                    }
                    hasAdded = true;
                    group = new Solver(view).assess(submission, budget);
                }
                Solver solver = new Solver(view);
                solver.apply(group, budget);
                view = solver.view();
            }
            if (!hasAdded) {
                return pass == 0 ? null : new Fix(description(), Fix.Rank.CLUSTER, List.of());
            }
        }
        return null;
    }

    private ClusterView enlarged() {
        ClusterView view = base;
        for (Map.Entry<Line, Quantity> raised : quotas.entrySet()) {
            view = with(view, raised.getKey(), raised.getValue());
        }
        for (Map.Entry<Node, Long> added : nodes.entrySet()) {
            view = NewNodes.copies(view, added.getKey(), added.getValue(), "");
        }
        return view;
    }

    /** Returns the view with a quota raised or nodes added; null if neither helps. */
    private @Nullable ClusterView relieved(GroupAssessment group) {
        Assessment lacking = group.sets().stream()
                .filter(set -> set.verdict().isAtLeast(Verdict.WAITS))
                .findFirst()
                .orElse(null);
        if (lacking == null) {
            return null;
        }
        ClusterView view = group.view();
        for (QuotaLedger.Line line : lacking.today().placement().quota().lines()) {
            Quantity total = line.usedByOthers().plus(line.perReplica().times(lacking.wanted()));
            // A rollout needs room for one pod more than it ends with.
            Quantity hard = total.exceeds(line.hard())
                    ? total
                    : lacking.today().isOutOfQuota()
                                    && line.isExhausted()
                                    && lacking.withoutOldPods().progress().isComplete()
                            ? line.hard().plus(line.perReplica())
                            : null;
            if (hard != null) {
                quotas.put(new Line(line.quota().key(), line.name()), hard);
                view = with(view, new Line(line.quota().key(), line.name()), hard);
            }
        }
        return view.equals(group.view()) ? withNodes(view, lacking) : view;
    }

    private @Nullable ClusterView withNodes(ClusterView view, Assessment lacking) {
        Evidence evidence = new Evidence(lacking, true);
        Headroom idle = Headroom.ignoringSkew(new FilterChain(base.idle(), evidence.pod()));
        int roomiest = idle.usable().stream()
                .reduce((best, node) -> idle.room(node) > idle.room(best) ? node : best)
                .orElse(-1);
        if (roomiest < 0 || !evidence.assessment().couldUseNewNodes()) {
            return null;
        }
        Node like = base.idle().nodes().node(roomiest);
        Node model = like.withAllocatable(like.allocatable().minus(daemonSetRequestsOn(view, evidence, like)));
        long count = (evidence.missing() - 1) / idle.room(roomiest) + 1;
        return nodes.merge(model, count, Long::sum) > MOST_NODES ? null : NewNodes.copies(view, model, count, "");
    }

    /** The release's own DaemonSets run a pod on a new node too. */
    private static Resources daemonSetRequestsOn(ClusterView view, Evidence evidence, Node node) {
        return view.pods().onNode(node.name()).stream()
                .filter(pod -> pod.foreseen() && pod.belongsToItsNode())
                .map(pod -> pod.spec().sizing().request())
                .reduce(NewNodes.daemonSetRequestsOn(evidence, node), Resources::plus);
    }

    private static ClusterView with(ClusterView view, Line line, Quantity hard) {
        return view.edit()
                .put(Objects.requireNonNull(view.find(line.quota(), Quota.class))
                        .withHard(line.name(), hard))
                .build();
    }

    private String description() {
        StringJoiner steps = new StringJoiner("; and ");
        quotas.forEach(
                (line, hard) -> steps.add(QuotaCauses.raising(line.quota().name(), line.name(), hard)));
        nodes.forEach((model, count) -> steps.add("add " + Prose.count(count, "node") + " like " + model.name()
                + (model.pool().isEmpty() ? "" : " to pool " + model.pool())));
        return steps.toString();
    }
}
