package io.schedlint.cluster;

import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The pods that a workload has now, by whether applying a template would keep them.
 *
 * @param leaving terminating: their room comes free by itself
 */
public record OwnPods(List<Pod> current, List<Pod> outdated, List<Pod> leaving) {
    public static final OwnPods NONE = new OwnPods(List.of(), List.of(), List.of());

    /**
     * @param stored the workload as the cluster has it
     * @param wanted the revision that is being applied
     */
    public static OwnPods of(ClusterView view, Workload stored, Revision wanted) {
        boolean kept = wanted.keeps(stored.template().revision());
        OwnPods own = new OwnPods(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        if (stored.kind() == Kind.POD) {
            Pod pod = view.find(stored.key(), Pod.class);
            own.add(pod == null ? List.of() : List.of(pod), unused -> true);
        } else if (stored.kind() == Kind.DEPLOYMENT) {
            own.addReplicaSets(view, stored, wanted, kept);
        } else if (stored.kind() == Kind.CRON_JOB) {
            // A run's pods finish by themselves, and the next run starts afresh.
            for (Workload job : view.ownedBy(stored)) {
                own.leaving.addAll(view.pods().ownedBy(job.namespace(), job.asOwner()));
            }
        } else {
            boolean replaces = stored.kind() == Kind.STATEFUL_SET || stored.kind() == Kind.DAEMON_SET;
            own.add(
                    view.pods().ownedBy(stored.namespace(), stored.asOwner()),
                    pod -> !replaces || (kept && hasTemplateOf(stored, pod)));
        }
        return own;
    }

    /** The pods of a stored workload as it stands. */
    public static OwnPods of(ClusterView view, Workload stored) {
        return of(view, stored, stored.template().revision());
    }

    public List<Pod> all() {
        return Stream.of(current, outdated, leaving).flatMap(List::stream).toList();
    }

    /** Whether a pod was made from its direct owner's present template, as far as its labels tell. */
    static boolean hasTemplateOf(Workload owner, Pod pod) {
        String mark = owner.template().revision().podMark();
        String key = owner.kind() == Kind.DAEMON_SET ? Labels.TEMPLATE_GENERATION : Labels.REVISION_HASH;
        return mark.isEmpty() || pod.labels().getOrDefault(key, mark).equals(mark);
    }

    private void addReplicaSets(ClusterView view, Workload deployment, Revision wanted, boolean kept) {
        String restartedAt = wanted.restartedAt().isEmpty()
                ? deployment.template().revision().restartedAt()
                : wanted.restartedAt();
        Predicate<Workload> isWanted = set -> set.template().revision().digest().equals(wanted.digest())
                && set.template().revision().restartedAt().equals(restartedAt);
        List<Workload> sets = view.ownedBy(deployment);
        // Something may have altered the ReplicaSet's template: that is no reason to see a rollout.
        boolean allAreKept = kept && !deployment.suspended() && sets.stream().noneMatch(isWanted);
        for (Workload set : sets) {
            add(view.pods().ownedBy(set.namespace(), set.asOwner()), unused -> allAreKept || isWanted.test(set));
        }
    }

    private void add(List<Pod> pods, Predicate<Pod> isCurrent) {
        for (Pod pod : pods) {
            if (pod.terminating()) {
                leaving.add(pod);
            } else {
                (isCurrent.test(pod) ? current : outdated).add(pod);
            }
        }
    }
}
