package io.schedlint.engine.queue;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.QueueIntegration;
import io.schedlint.engine.queue.QueueDecision.State;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.queue.AdmissionCheck;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.KueueConfiguration;
import io.schedlint.model.queue.LocalQueue;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.queue.WorkloadPriorityClass;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows a queued pod set from its LocalQueue to its ClusterQueue, and asks {@link QuotaAdmission} if nothing holds it. */
public final class QueueAdmission {
    private QueueAdmission() {}

    /**
     * @param wanted how many pods the set wants once Kueue resumes it
     * @param own the pods that it has
     */
    public static QueueDecision decide(
            ClusterView view, Workload workload, QueueMembership membership, int wanted, OwnPods own) {
        String feature = unmodelledFeature(workload, membership);
        if (!feature.isEmpty()) {
            return QueueDecision.of(State.UNKNOWN, null, List.of(new QueueObstacle.NotModelled(feature)));
        }
        List<QueueObstacle> holds = new ArrayList<>();
        ClusterQueue queue = findQueue(view, workload, membership, holds);
        String className =
                workload.queueRequest().priorityClass().isEmpty() && membership.unit() == QueueIntegration.Unit.EACH_POD
                        ? workload.template().labels().getOrDefault(Kueue.PRIORITY_LABEL, "")
                        : workload.queueRequest().priorityClass();
        WorkloadPriorityClass priority = className.isEmpty()
                ? null
                : QueueHolds.find(
                        view, ObjectKey.of(Kueue.PRIORITY_CLASS, className), WorkloadPriorityClass.class, null, holds);
        OwnWorkloads workloads = OwnWorkloads.of(view, workload, membership, wanted, own);
        if (workloads.whole() != null && !workloads.whole().isActive()) {
            holds.add(new QueueObstacle.Inactive(workloads.whole().key()));
        }
        if (workloads.runsInFull(wanted)
                && (queue == null
                        || !holds.isEmpty()
                        || !queue.selects(view.namespace(workload.namespace()).labels()))) {
            // What is admitted already stays so, and a drain of the queue is deliberate.
            return new QueueDecision(
                    State.ADMITTED,
                    queue,
                    List.of(),
                    workloads.granted(view, workload, wanted),
                    null,
                    QueueDecision.Effects.NONE,
                    0,
                    true);
        }
        if (queue == null || !holds.isEmpty()) {
            return QueueDecision.of(State.HELD, queue, holds);
        }
        if (!queue.selects(view.namespace(workload.namespace()).labels())) {
            // The labels of a namespace that is not in the view are not known.
            boolean isProved = queue.namespaceSelector() == null
                    || view.find(ObjectKey.of(Kind.NAMESPACE, workload.namespace()), Namespace.class) != null;
            State state = isProved ? State.NEVER : State.UNKNOWN;
            return QueueDecision.of(state, queue, List.of(new QueueObstacle.NamespaceNotSelected()));
        }
        if (queue.policies().admitsConcurrently()) {
            return QueueDecision.of(
                    State.UNKNOWN, queue, List.of(new QueueObstacle.NotModelled("concurrentAdmissionPolicy")));
        }
        Integer rank = priority == null ? null : priority.value();
        return withChecks(
                view,
                workloads,
                new QuotaAdmission(view, workload, membership, queue, rank, wanted, workloads).decide());
    }

    private static String unmodelledFeature(Workload workload, QueueMembership membership) {
        if (membership.unit() == QueueIntegration.Unit.UNKNOWN) {
            return workload.kind().title();
        }
        return workload.allPodSets().stream()
                .map(set -> set.template().spec().resourceClaims().isEmpty()
                        ? set.queueRequest().unmodelled()
                        : "resourceClaims")
                .filter(feature -> !feature.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static @Nullable ClusterQueue findQueue(
            ClusterView view, Workload workload, QueueMembership membership, List<QueueObstacle> holds) {
        KueueConfiguration configuration = membership.configuration();
        if (configuration != null
                && !configuration.manages(view.namespace(workload.namespace()).labels())) {
            holds.add(new QueueObstacle.NamespaceNotManaged());
            return null;
        }
        if (membership.queue().isEmpty()) {
            holds.add(new QueueObstacle.NoQueueName());
            return null;
        }
        LocalQueue local = QueueHolds.find(
                view,
                new ObjectKey(Kueue.LOCAL_QUEUE, workload.namespace(), membership.queue()),
                LocalQueue.class,
                null,
                holds);
        if (local == null) {
            return null;
        }
        if (local.isStopped()) {
            holds.add(new QueueObstacle.Inactive(local.key()));
        }
        ClusterQueue queue = QueueHolds.find(
                view, ObjectKey.of(Kueue.CLUSTER_QUEUE, local.clusterQueue()), ClusterQueue.class, local.key(), holds);
        if (queue != null) {
            holds.addAll(QueueHolds.of(view, queue));
        }
        return queue;
    }

    /** Adds the admission checks of the flavors that it gets or, if it gets none now, of those that it may get. */
    private static QueueDecision withChecks(ClusterView view, OwnWorkloads own, QueueDecision decision) {
        List<QueueDecision.Grant> grants = decision.granted().isEmpty()
                ? Objects.requireNonNullElse(decision.possible(), List.of())
                : decision.granted();
        List<String> flavors = grants.stream()
                .flatMap(grant -> grant.flavors().stream())
                .map(ResourceFlavor::name)
                .toList();
        List<AdmissionCheck> checks = Objects.requireNonNull(decision.queue()).admissionChecks().stream()
                .filter(rule -> rule.onFlavors().isEmpty() || !Collections.disjoint(rule.onFlavors(), flavors))
                .map(rule -> Objects.requireNonNull(
                        view.find(ObjectKey.of(Kueue.ADMISSION_CHECK, rule.name()), AdmissionCheck.class)))
                .toList();
        if (checks.isEmpty() || decision.state() == State.NEVER) {
            return decision;
        }
        if (checks.stream().anyMatch(AdmissionCheck::runsElsewhere)) {
            return QueueDecision.of(
                    State.UNKNOWN, decision.queue(), List.of(new QueueObstacle.NotModelled("MultiKueue")));
        }
        return own.havePassedChecks() && decision.effects().admitted() == null && decision.state() == State.ADMITTED
                ? decision
                : decision.with(
                        decision.state(),
                        checks.stream()
                                .<QueueObstacle>map(QueueObstacle.PendingCheck::new)
                                .toList());
    }
}
