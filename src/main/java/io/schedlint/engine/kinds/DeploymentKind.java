package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.schema.DeploymentSchema;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Labels;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Template;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** A Deployment creates a ReplicaSet for each template, and scales the new one up and the old ones down. */
final class DeploymentKind implements WorkloadKind, PodCreation, AdoptsOrphans, RollsOut {

    @Override
    public List<String> generatedLabels() {
        return List.of(Labels.TEMPLATE_HASH);
    }

    @Override
    public Kind child() {
        return Kind.REPLICA_SET;
    }

    @Override
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        Revision present = stored.template().revision();
        String restartedAt = wanted.restartedAt().isEmpty() ? present.restartedAt() : wanted.restartedAt();
        List<Pod> pods = new ArrayList<>();
        Set<Owner> current = new HashSet<>();
        for (Workload set : view.ownedBy(stored)) {
            pods.addAll(OwnPods.ownedDirectly(view, set));
            Revision revision = set.template().revision();
            if (revision.digest().equals(wanted.digest())
                    && revision.restartedAt().equals(restartedAt)) {
                current.add(set.asOwner());
            }
        }
        // A webhook may have mutated the ReplicaSet's template, which does not mean that a rollout is due.
        boolean allAreKept = wanted.keeps(present) && !stored.suspended() && current.isEmpty();
        return OwnPods.sorted(pods, pod -> allAreKept || current.contains(pod.owner()));
    }

    @Override
    public OwnPods orphans(ClusterView view, Workload created) {
        LabelSelector selector = created.template().selector();
        List<Workload> ownerless = view.ownerless(child(), created.namespace());
        if (selector == null || ownerless.isEmpty()) {
            return OwnPods.NONE;
        }
        List<Workload> sets = ownerless.stream()
                .filter(set -> selector.matches(set.template().labels()))
                .toList();
        Set<Owner> current = sets.stream()
                .filter(set ->
                        created.template().revision().keeps(set.template().revision()))
                .map(Workload::asOwner)
                .collect(Collectors.toSet());
        return OwnPods.sorted(
                sets.stream()
                        .flatMap(set -> OwnPods.ownedDirectly(view, set).stream())
                        .toList(),
                pod -> current.contains(pod.owner()));
    }

    /** A paused Deployment creates no ReplicaSet. It scales those that have pods, or else the newest one. */
    @Override
    public Workload withEffectiveTemplate(ClusterView view, Workload workload, Workload previous) {
        if (!workload.suspended()) {
            return workload;
        }
        List<Workload> sets = view.ownedBy(previous);
        List<Workload> active =
                sets.stream().filter(set -> !Objects.equals(set.replicas(), 0)).toList();
        List<Workload> candidates = active.isEmpty() ? sets : active;
        if (candidates.size() > 1
                && (!active.isEmpty()
                        || sets.stream()
                                .noneMatch(set -> workload.template()
                                        .revision()
                                        .keeps(set.template().revision())))) {
            return workload.with(new Unmodelled(
                    DeploymentSchema.PAUSED,
                    "the Deployment is paused during a rollout, and may create pods from either template",
                    Unmodelled.Reach.EVERYTHING));
        }
        Template scaled = candidates.size() == 1
                ? candidates.get(0).template()
                : candidates.isEmpty() ? previous.template() : workload.template();
        return workload.template().revision().keeps(scaled.revision()) ? workload : workload.withTemplate(scaled);
    }

    @Override
    public boolean scalesWhilePaused() {
        return true;
    }

    @Override
    public boolean scalesBeforeRolling(Workload workload) {
        return workload.strategy().rolls();
    }

    @Override
    public boolean replacesUnreadyPods() {
        return true;
    }

    @Override
    public long keptForFirstNewPod(Workload workload, int wanted) {
        return workload.strategy().rolls() ? wanted - workload.strategy().unavailable(wanted) : 0;
    }

    @Override
    public Limit limit(Workload workload, int wanted) {
        IntOrPercent stated = workload.strategy().maxUnavailable();
        int unavailable = (int) workload.strategy().unavailable(wanted);
        return new Limit(
                DeploymentSchema.STRATEGY,
                "maxUnavailable " + stated + (stated.percent() ? " (" + unavailable + " of " + wanted + ")" : ""));
    }

    @Override
    public Map<String, Integer> looser(Workload workload, int wanted, int more) {
        long unavailable = workload.strategy().unavailable(wanted);
        return unavailable < wanted ? Map.of("maxUnavailable", (int) Math.min(wanted, unavailable + more)) : Map.of();
    }

    @Override
    public List<String> objectsCreatedFirst(ClusterView view, Workload workload) {
        boolean hasSet = view.ownedBy(workload).stream()
                .anyMatch(set ->
                        workload.template().revision().keeps(set.template().revision()));
        return hasSet ? List.of() : List.of(KindSchemas.of(child()).names().quotaName());
    }
}
