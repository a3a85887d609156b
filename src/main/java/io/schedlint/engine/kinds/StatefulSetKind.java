package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.schema.StatefulSetSchema;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.Labels;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A StatefulSet has numbered pods, each with its own claims, and replaces them one by one. */
final class StatefulSetKind implements WorkloadKind, PodCreation, AdoptsOrphans, RollsOut {
    /** A pod's revision label has at most 63 characters: the name, a dash, and a hash of 1 to 10 characters. */
    private static final int LONGEST_NAME = 52;

    private static final int LONGEST_WITH_SHORTEST_HASH = 61;

    @Override
    public OwnPods orphans(ClusterView view, Workload created) {
        List<Pod> pods = AdoptsOrphans.matchingPods(view, created);
        pods.removeIf(pod -> StatefulSetOrdinals.ordinal(created, pod) < 0);
        return OwnPods.sortedBySpec(pods, created.template().spec());
    }

    /** Pods below the partition use the last fully rolled-out template, which only a ControllerRevision records. */
    @Override
    public Workload withEffectiveTemplate(ClusterView view, Workload workload, Workload previous) {
        int wanted =
                Objects.requireNonNullElse(workload.replicas(), Objects.requireNonNullElse(previous.replicas(), 1));
        Workload stored = Objects.requireNonNullElse(view.find(previous.key(), Workload.class), previous);
        OwnPods own = OwnPods.of(view, stored);
        boolean hasEarlier = previous.template().revision().isMidRollout()
                || stored.template().revision().isMidRollout()
                || !own.outdated().isEmpty();
        return !hasEarlier
                        || StatefulSetOrdinals.missingBelowPartition(workload, wanted, own)
                                .isEmpty()
                ? workload
                : workload.with(new Unmodelled(
                        StatefulSetSchema.STRATEGY + "/rollingUpdate/partition",
                        "the missing pods below the partition come from an earlier template",
                        Unmodelled.Reach.EVERYTHING));
    }

    @Override
    public List<String> generatedLabels() {
        return List.of(Labels.REVISION_HASH);
    }

    @Override
    public Map<String, String> replicaLabels(Workload workload, int ordinal) {
        return Map.of(
                "statefulset.kubernetes.io/pod-name",
                workload.name() + "-" + ordinal,
                "apps.kubernetes.io/pod-index",
                "" + ordinal);
    }

    @Override
    public String namePrefix(Workload workload) {
        return workload.name();
    }

    @Override
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        return OwnPods.sortedByRevisionLabel(view, stored, wanted);
    }

    @Override
    public boolean isHeldBack(Workload workload, Pod pod) {
        return StatefulSetOrdinals.isBelowPartition(workload, pod);
    }

    @Override
    public Limit limit(Workload workload, int wanted) {
        return new Limit(StatefulSetSchema.STRATEGY, "replacing one pod at a time");
    }

    @Override
    public List<String> objectsCreatedFirst(ClusterView view, Workload workload) {
        return PodCreation.controllerRevisionIfNew(view, workload);
    }

    /** The hash is of the template's exact bytes after defaulting, so a short one is unlikely but cannot be ruled out. */
    @Override
    public List<Refusal> refusals(Workload workload) {
        int length = workload.name().length();
        return length <= LONGEST_NAME
                ? List.of()
                : List.of(new Refusal.NameTooLong(
                        length,
                        LONGEST_NAME,
                        length > LONGEST_WITH_SHORTEST_HASH ? Refusal.Weight.LASTING : Refusal.Weight.LIKELY));
    }
}
