package io.schedlint.engine;

import io.schedlint.model.pod.Pod;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pods that a workload has beside those to be placed, as far as they may lift its ceiling.
 *
 * @param kept running pods that stay where they are, and count towards what is wanted
 * @param granted how many further pods are taken to run, since they come from another template
 * @param passing old pods, which hold up a spread's minimum until they go; null where it is not known where they will be
 */
record ExistingPods(List<Pod> kept, int granted, @Nullable List<Pod> passing) {
    static final ExistingPods NONE = new ExistingPods(List.of(), 0, List.of());

    int count() {
        return kept.size() + granted;
    }

    /** Those from another template need not mount the claims, and then leave them to one more pod. */
    int countWithOneUserOf(Collection<String> claims) {
        return count() + (kept.stream().anyMatch(pod -> pod.claimNames().containsAll(claims)) ? 0 : 1);
    }
}
