package io.schedlint.webhook.nodes;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.node.Node;
import io.schedlint.report.audit.Phrases;
import io.schedlint.webhook.NodeReviewer;
import io.schedlint.webhook.ReviewRequest;
import io.schedlint.whatif.NodeChange;
import io.schedlint.whatif.WhatIf;
import io.schedlint.whatif.WhatIfResult;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Simulates a person's cordon, taint or label change with {@link WhatIf}. It names workloads of every namespace, since
 * whoever may change a node affects them all, but it quotes none of their findings.
 */
@Singleton
final class NodeGuard implements NodeReviewer {
    private static final int MOST_NAMED = 8;

    @Override
    public List<String> review(ReviewRequest request, ClusterView view, Duration budget) {
        if (!request.operation().equals("UPDATE") || !request.subResource().isEmpty() || !isPerson(request)) {
            return List.of();
        }
        // A quarter of the time is kept for finishing the step that is under way at the deadline.
        Deadline deadline = Deadline.after(budget.minus(budget.dividedBy(4)));
        if (!(StoredObjects.read(WatchedKinds.of(Kind.NODE), request.object()).object() instanceof Node after)
                || !(StoredObjects.read(WatchedKinds.of(Kind.NODE), request.oldObject())
                                .object()
                        instanceof Node before)
                || !restricts(before, after)) {
            return List.of();
        }
        NodeChange change = NodeChange.none(after);
        // People cordon in order to drain, and kubectl drain itself starts with a cordon.
        change = after.cordoned() && !before.cordoned() ? change.drain() : change;
        Node known = view.find(before.key(), Node.class);
        ClusterView current = known == null || restricts(known, before) || restricts(before, known)
                ? view.edit().put(before).build()
                : view;
        return warnings(change, WhatIf.simulate(current, List.of(change), deadline));
    }

    /** Repeats the chart's matchCondition, in case it is absent. On k3s and OpenShift, system:admin is a person. */
    private static boolean isPerson(ReviewRequest request) {
        String user = request.user();
        boolean isMachine = user.startsWith("system:")
                || user.startsWith("eks:")
                || user.equals("aksService")
                || request.isInAnyGroup(List.of("system:nodes"));
        return user.equals("system:admin") || !isMachine;
    }

    /** Whether the change could keep pods off the node. Even a new label can, through a NotIn requirement. */
    private static boolean restricts(Node before, Node after) {
        return (after.cordoned() && !before.cordoned())
                || !before.taints().containsAll(after.taints())
                || !before.labels().equals(after.labels());
    }

    private static List<String> warnings(NodeChange change, WhatIfResult consequences) {
        String node = change.node().name();
        List<Fault> worse = consequences.worse();
        List<String> warnings = new ArrayList<>();
        for (Fault fault : worse.subList(0, Math.min(worse.size(), MOST_NAMED))) {
            String when = change.drained() ? "once " + node + " is drained, " : "after this change to " + node + ", ";
            boolean keepsRunning = fault.state() == FaultState.CANNOT_COME_BACK && fault.running() > 0;
            warnings.add(when + fault.name()
                    + (keepsRunning
                            ? " keeps running, but could not be fully rescheduled after a restart"
                            : " cannot be fully rescheduled")
                    + " (" + Phrases.share(fault.judgement()) + " would be scheduled)");
        }
        if (worse.size() > MOST_NAMED) {
            warnings.add("and " + (worse.size() - MOST_NAMED) + " more; schedlint "
                    + (change.drained() ? "what-if --drain " + node : "audit") + " lists them all");
        }
        if (!consequences.complete()) {
            warnings.add("time ran out before every workload was checked against this change to " + node
                    + "; run schedlint what-if, which has no time limit");
        }
        return warnings;
    }
}
