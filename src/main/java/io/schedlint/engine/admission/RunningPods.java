package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.pod.Pod;
import java.util.function.Predicate;

/** Looks for running pods that show a rule not to hold. It is asked only after the rule has found a fault. */
final class RunningPods {
    private RunningPods() {}

    /** A mirror pod shows nothing, because its kubelet runs it whatever admission says. */
    static boolean anyIn(ClusterView view, String namespace, Predicate<Pod> test) {
        return view.podsIn(namespace).stream()
                .anyMatch(pod -> pod.ready() && !pod.foreseen() && !pod.isMirror() && test.test(pod));
    }
}
