package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.admission.PossibleChanges;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.policy.RuntimeClass;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.OperatorPodSet.Rule;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Explains what an operator or an add-on may change in a pod, and what a pod takes from another object. */
final class OperatorCauses {
    private OperatorCauses() {}

    static List<Cause> explain(Evidence evidence) {
        List<Cause> causes = new ArrayList<>();
        if (evidence.assessment().admitted().refusals().stream()
                .anyMatch(refusal ->
                        refusal instanceof Refusal.OutOfRange && refusal.weight() == Refusal.Weight.LIKELY)) {
            causes.add(Cause.of(Code.POD_ALTERED, evidence.specField())
                    .saying("the operator may add containers that bring the pod within the LimitRange")
                    .hint("if no pod is created, read the events of the objects that the operator creates"));
        }
        Assumptions cure = evidence.assessment().cure();
        if (cure != null && cure.uncertainty() == Assumptions.Uncertainty.POD_MAY_DIFFER) {
            causes.addAll(of(PossibleChanges.of(evidence.view(), evidence.workload()), evidence));
        }
        String shared = evidence.assessment().fallsShort() ? sharedTemplate(evidence) : null;
        if (shared != null) {
            causes.add(Cause.of(Code.SHARED_TEMPLATE, "")
                    .saying(shared)
                    .hint("check both objects before you change either")
                    .asNote(""));
        }
        return causes;
    }

    /** Names the other object that a reader would otherwise not think of; null if there is none. */
    private static @Nullable String sharedTemplate(Evidence evidence) {
        OperatorPodSet operated = evidence.workload().operated();
        if (operated == null) {
            return null;
        }
        if (operated.borrower() != null) {
            return "the pods belong to %s, which uses this template".formatted(name(operated.borrower()));
        }
        ObjectKey key = operated.templateSource();
        Workload source = key == null ? null : evidence.view().workload(key);
        if (source == null) {
            return null;
        }
        if (operated.has(Rule.INHERITS_TEMPLATE)) {
            return "the pod template comes from " + name(source.key());
        }
        List<String> parts = new ArrayList<>();
        if (operated.has(Rule.INHERITS_SCHEDULING)) {
            parts.add("spec.kafka.template.pod");
        }
        if (operated.has(Rule.INHERITS_RESOURCES)
                && !evidence.workload().template().spec().sizing().isBestEffort()) {
            parts.add("spec.kafka.resources");
        }
        if (operated.has(Rule.NEEDS_RACK)
                && !Objects.requireNonNull(source.operated()).rackKey().isEmpty()) {
            parts.add("spec.kafka.rack");
        }
        return parts.isEmpty() ? null : "the pods inherit %s from %s".formatted(Prose.list(parts), name(source.key()));
    }

    private static String name(ObjectKey key) {
        return key.kind().title() + " " + key.name();
    }

    private static List<Cause> of(PossibleChanges possible, Evidence evidence) {
        List<Cause> causes = new ArrayList<>();
        if (!possible.foreignResources().isEmpty()) {
            causes.add(Cause.of(Code.OTHER_SCHEDULER, evidence.specField())
                    .involving(possible.foreignResources().toArray())
                    .saying(
                            "the pod may still run if %s is handled by another scheduler, such as HAMi's, and this cluster seems to have one"
                                    .formatted(Prose.list(possible.foreignResources())))
                    .hint("if the pods stay Pending, check the name of the resource and read their events"));
        }
        if (!possible.runtimeClasses().isEmpty()) {
            List<String> names =
                    possible.runtimeClasses().stream().map(RuntimeClass::name).toList();
            causes.add(Cause.of(Code.POD_ALTERED, evidence.field("runtimeClassName"))
                    .saying(
                            "Knative's runtime-class-name may give the pod a RuntimeClass that adds tolerations, such as "
                                    + names.get(0))
                    .hint("check the ConfigMap config-deployment, or set runtimeClassName"));
        }
        if (possible.mayGetDefaults()) {
            causes.add(Cause.of(Code.POD_ALTERED, evidence.field("containers"))
                    .saying("Knative's defaults may fill in the requests and limits that a container lacks")
                    .hint("check the ConfigMap config-defaults, or set both the request and the limit"));
        }
        if (possible.mayLeaveBestEffort()) {
            causes.add(Cause.of(Code.POD_ALTERED, evidence.specField())
                    .saying("the operator may add a container with requests, and then the pod is not BestEffort")
                    .hint("give the pod a request"));
        }
        ObjectKey source = possible.unseenSource();
        if (source != null) {
            causes.add(Cause.of(Code.POD_ALTERED, evidence.specField())
                    .saying("the pods get the tolerations of %s, which was not found".formatted(name(source)))
                    .hint("check this workload together with that resource"));
        }
        return causes;
    }
}
