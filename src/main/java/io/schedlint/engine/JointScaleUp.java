package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.scaleup.Autoscalers;
import io.schedlint.engine.scaleup.LaunchedNode;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.ObjectKey;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One scale-up for several pod sets. Each may have been promised the same room under a pool's limit, so this places them all.
 *
 * @param leftOver the objects whose pods do not all get a node
 */
public record JointScaleUp(List<LaunchedNode> nodes, Set<ObjectKey> leftOver) {
    public static JointScaleUp of(ClusterView start, List<Submission> submissions, Deadline deadline) {
        Autoscalers autoscalers = Autoscalers.of(start);
        Set<ObjectKey> leftOver = new HashSet<>();
        ClusterView view = start;
        for (Submission submission : submissions) {
            for (Submission set : submission.bySet()) {
                Attempt attempt = new Engine(view, set, deadline).simulate(autoscalers);
                view = attempt.placement().result();
                if (!attempt.progress().isComplete()) {
                    leftOver.add(submission.workload().key());
                }
            }
        }
        return new JointScaleUp(autoscalers.launched(), leftOver);
    }
}
