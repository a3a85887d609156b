package io.schedlint.engine.admission;

import io.schedlint.engine.kinds.PodCreation;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.workload.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A workload's pod as the scheduler would see it. If admission rejects the pod, it is still filled in as far as
 * possible, so that further problems are found too.
 *
 * @param targeting the rules by which the DaemonSet controller picks nodes, before admission adds to them
 * @param ofNewClaims the refusals that affect only replicas whose own claims do not exist yet
 * @param hasPerReplicaRules whether some rule reads a label that differs from replica to replica
 */
public record AdmittedPod(
        Workload workload,
        Pod pod,
        NodeRules targeting,
        List<Refusal> refusals,
        List<Refusal> ofNewClaims,
        boolean hasPerReplicaRules) {
    /** The pod with the name, claims, labels and rules of one replica. */
    public Pod replica(int ordinal) {
        if (workload.isBarePod()) {
            return pod;
        }
        PodSpec spec = workload.template().claims().isEmpty()
                ? pod.spec()
                : pod.spec()
                        .withVolumes(ControllerPod.volumes(
                                workload, workload.template().knownSpec().volumes(), ordinal));
        if (!hasPerReplicaRules) {
            return pod.named(pod.name() + "-" + ordinal).withSpec(spec);
        }
        Map<String, String> labels = new HashMap<>(pod.labels());
        labels.putAll(PodCreation.of(workload).replicaLabels(workload, ordinal));
        return Pod.fresh(
                pod.namespace(),
                pod.name() + "-" + ordinal,
                labels,
                spec.withPodRules(ControllerPod.ownRules(workload, labels)),
                pod.owner());
    }

    /** Whether one pod can stand for all. */
    public boolean areReplicasAlike() {
        return !hasPerReplicaRules && pod.spec().volumes().isEmpty();
    }

    public WorkloadKind kind() {
        return WorkloadKinds.of(workload);
    }

    public boolean isRefusedPermanently() {
        return refusals.stream().anyMatch(refusal -> refusal.weight() == Refusal.Weight.LASTING);
    }

    public boolean isLikelyRefused() {
        return refusals.stream().anyMatch(refusal -> refusal.weight() == Refusal.Weight.LIKELY);
    }

    /** Whether tolerations may be added later, by a missing RuntimeClass or by whatever removes a scheduling gate. */
    public boolean mayGainTolerations() {
        return !pod.spec().schedulingGates().isEmpty()
                || refusals.stream()
                        .anyMatch(refusal -> refusal instanceof Refusal.Missing missing
                                && missing.kind().equals(Kind.RUNTIME_CLASS));
    }

    public AdmittedPod toleratingEverything() {
        NodeRules rules = pod.spec().nodeRules().plusTolerations(List.of(Toleration.exists("", "")));
        return new AdmittedPod(
                workload,
                pod.withSpec(pod.spec().withNodeRules(rules)),
                targeting,
                refusals,
                ofNewClaims,
                hasPerReplicaRules);
    }

    /** A copy for counting resources only: its replicas have no claims, and names that no stored pod has. */
    public AdmittedPod anonymous() {
        return new AdmittedPod(
                workload, pod.withSpec(pod.spec().withVolumes(List.of())), targeting, refusals, List.of(), false);
    }

    /** The pod of an update that the API server refuses, so that nothing else about it is ever checked. */
    public AdmittedPod refusedFor(List<? extends Refusal> reasons) {
        return new AdmittedPod(workload, pod, targeting, List.copyOf(reasons), List.of(), hasPerReplicaRules);
    }
}
