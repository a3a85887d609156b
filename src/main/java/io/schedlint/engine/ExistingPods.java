package io.schedlint.engine;

import io.schedlint.model.pod.Pod;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pods that a workload has besides those to be placed, as far as they may raise its upper bound.
 *
 * @param kept running pods that stay where they are, and count towards the desired replicas
 * @param granted how many more pods are assumed to run, since they come from another template
 * @param passing old pods, which raise a spread's minimum until they are deleted; null if their nodes are not known
 */
record ExistingPods(List<Pod> kept, int granted, @Nullable List<Pod> passing) {
    static final ExistingPods NONE = new ExistingPods(List.of(), 0, List.of());

    int count() {
        return kept.size() + granted;
    }

    /** Pods from another template may not mount the claims, in which case one more pod can use them. */
    int countWithOneUserOf(Collection<String> claims) {
        return count() + (kept.stream().anyMatch(pod -> pod.claimNames().containsAll(claims)) ? 0 : 1);
    }
}
