package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.creation.AdmissionCauses;
import io.schedlint.advice.creation.CreationCauses;
import io.schedlint.advice.creation.ProbeCauses;
import io.schedlint.advice.creation.UpdateCauses;
import io.schedlint.advice.creation.VerticalScalerCauses;
import io.schedlint.advice.devices.DeviceCauses;
import io.schedlint.advice.devices.DeviceClaimCauses;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.queue.QueueCauses;
import io.schedlint.advice.size.DaemonSetCauses;
import io.schedlint.advice.size.QuotaCauses;
import io.schedlint.advice.size.RoomCauses;
import io.schedlint.advice.size.SizeCauses;
import io.schedlint.advice.text.Prose;
import io.schedlint.advice.volumes.ClaimCauses;
import io.schedlint.advice.volumes.VolumeCauses;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.QueueOutcome;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Asks every explainer in turn. Each is a function of the evidence alone, and knows nothing of the others. */
public final class Diagnosis {
    private static final List<Function<Evidence, List<Cause>>> OF_CREATION =
            List.of(ProbeCauses::explain, CreationCauses::explain, AdmissionCauses::explain, QuotaCauses::explain);

    private static final List<Function<Evidence, List<Cause>>> OF_NODES = List.of(
            ClaimCauses::explain,
            DeviceClaimCauses::explain,
            PoolCauses::explainRefusals,
            SelectorCauses::explain,
            TaintCauses::explainBlocking,
            SizeCauses::explain,
            AvailabilityCauses::explain,
            RoomCauses::explain,
            DaemonSetCauses::explain,
            PortCauses::explain,
            VolumeCauses::explain,
            SpreadCauses::explain,
            AffinityCauses::explain,
            DeviceCauses::explain,
            TaintCauses::explainOthers);

    private Diagnosis() {}

    /** Returns the causes in the order in which to report them, with notes last. */
    public static List<Cause> of(Evidence evidence) {
        Assessment assessment = evidence.assessment();
        QueueOutcome queue = assessment.queue();
        if (queue != null) {
            List<Cause> ofPods = queue.pods() == null ? List.of() : of(evidence.about(queue.pods()));
            return QueueCauses.explain(evidence, queue, ofPods);
        }
        List<Cause> refusedUpdate = UpdateCauses.ofRefusedUpdate(evidence);
        if (!refusedUpdate.isEmpty()) {
            return refusedUpdate;
        }
        Assumptions cure = assessment.cure();
        if (cure != null
                && !evidence.revealsOtherNamespaces()
                && cure.injectsFromOtherNamespace(
                        evidence.view(), evidence.workload().namespace())) {
            // Any other explanation would give the names and sizes of those containers.
            return List.of(UncertaintyCauses.ofContainersSeenElsewhere(evidence));
        }
        List<Cause> causes = new ArrayList<>(UpdateCauses.ofResize(evidence));
        if (assessment.knownPoolWillHelp()) {
            // A routine scale-up is not a fault, so the nodes that exist need no explanation.
            causes.addAll(assessment.isPromisedNodes() ? List.of() : PoolCauses.explainOffers(evidence));
        } else if (assessment.fallsShort()) {
            causes.addAll(VerticalScalerCauses.explain(evidence));
            causes.addAll(ofShortfall(evidence));
        }
        if (assessment.verdict() != Verdict.SCHEDULABLE) {
            causes.addAll(UncertaintyCauses.explain(evidence));
        } else if (assessment.wanted() == 0 && assessment.upperBound().fitting() == 0) {
            ask(OF_NODES, evidence).stream()
                    .filter(cause -> assessment.isTooLow(cause.bound()))
                    .forEach(cause ->
                            causes.add(cause.asNote("the workload asks for no pods now, and none would fit: ")));
        }
        Notes.explain(evidence).forEach(note -> causes.add(note.asNote("")));
        return causes;
    }

    private static List<Cause> ofShortfall(Evidence evidence) {
        Assessment assessment = evidence.assessment();
        List<Cause> causes = new ArrayList<>(RolloutCauses.explain(evidence));
        if (!evidence.attempt().progress().isComplete()) {
            causes.addAll(ask(OF_CREATION, evidence));
            causes.addAll(assessment.uncertainties().nodesAreUnknown() ? List.of() : ask(OF_NODES, evidence));
        }
        causes.addAll(PoolCauses.explainOffers(evidence));
        boolean isNever = assessment.verdict() == Verdict.NEVER;
        if (causes.stream().noneMatch(cause -> !isNever || assessment.isTooLow(cause.bound()))) {
            long room = isNever ? assessment.upperBound().pods() : assessment.placed();
            causes.add(Cause.of(Code.NO_ROOM, evidence.countField())
                    .saying("%sthe pod's scheduling rules together leave room for %s of %s"
                            .formatted(
                                    isNever ? "even on an idle cluster " : "",
                                    room,
                                    Prose.count(assessment.wanted(), "pod")))
                    .about(Bound.ALL)
                    .hint("relax one of the required rules", "add nodes"));
        }
        causes.addAll(ScalerCauses.explain(evidence));
        return causes;
    }

    private static List<Cause> ask(List<Function<Evidence, List<Cause>>> explainers, Evidence evidence) {
        return explainers.stream()
                .flatMap(explainer -> explainer.apply(evidence).stream())
                .toList();
    }
}
