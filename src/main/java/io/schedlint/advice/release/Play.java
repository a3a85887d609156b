package io.schedlint.advice.release;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.model.result.Verdict;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;

/**
 * Workloads placed one after the other. One that waits is tried again at the end: a later one may be its partner, or free room.
 *
 * @param turns in the order in which they were taken
 */
record Play(List<Turn> turns, ClusterView end) {
    static Play of(ClusterView start, List<Submission> submissions, Duration budget) {
        Deque<Submission> queue = new ArrayDeque<>(submissions);
        List<Turn> turns = new ArrayList<>();
        ClusterView view = start;
        int deferred = 0;
        while (!queue.isEmpty()) {
            Turn turn = Turn.take(view, queue.removeFirst(), budget);
            if (turn.verdict() == Verdict.WAITS && deferred < queue.size()) {
                queue.addLast(turn.submission());
                deferred++;
            } else {
                deferred =
                        turn.verdict() == Verdict.WAITS && (turn.placed() == 0 || !awaitsPartner(queue)) ? deferred : 0;
                turns.add(turn);
                view = turn.after(budget);
            }
        }
        return new Play(turns, view);
    }

    private static boolean awaitsPartner(Collection<Submission> queue) {
        return queue.stream()
                .flatMap(each -> each.workload().podSets().stream())
                .anyMatch(set -> !set.template().spec().podRules().affinity().isEmpty());
    }
}
