package io.schedlint.engine.admission;

import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.workload.Workload;
import java.util.List;

/**
 * A workload's pod as the scheduler would see it. Where admission refuses it, it is as complete as can be, so that the
 * causes behind the first are found too.
 *
 * @param targeting the rules by which a DaemonSet's controller picks nodes, before admission adds to them
 */
public record Admitted(Workload workload, Pod pod, NodeRules targeting, List<Refusal> refusals) {
    /** With the name, and so the claims, of one replica. */
    public Pod replica(int ordinal) {
        if (workload.isBarePod()) {
            return pod;
        }
        PodSpec spec = workload.template().claims().isEmpty()
                ? pod.spec()
                : pod.spec()
                        .withVolumes(ControllerPod.volumes(
                                workload, workload.template().spec().volumes(), ordinal));
        return pod.named(pod.name() + "-" + ordinal).withSpec(spec);
    }

    public WorkloadKind kind() {
        return WorkloadKinds.of(workload);
    }

    public boolean isRefusedForGood() {
        return refusals.stream().anyMatch(Refusal::isLasting);
    }

    /** Whether something that is yet to come may add tolerations: a missing RuntimeClass, or whoever lifts a gate. */
    public boolean mayGainTolerations() {
        return !pod.spec().schedulingGates().isEmpty()
                || refusals.stream()
                        .anyMatch(refusal -> refusal instanceof Refusal.MissingClass missing
                                && missing.kind().equals(Kind.RUNTIME_CLASS));
    }

    public Admitted toleratingEverything() {
        NodeRules rules = pod.spec().nodeRules().plusTolerations(List.of(Toleration.exists("", "")));
        return new Admitted(workload, pod.withSpec(pod.spec().withNodeRules(rules)), targeting, refusals);
    }
}
