package io.schedlint.advice.creation;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.Labels;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.Traits;
import org.jspecify.annotations.Nullable;

/** Explains a template that the API server accepts, although it will refuse the pods as invalid. */
final class InvalidPodCauses {
    private static final String RAISE_POD_LEVEL =
            "raise the pod-level resources, or set lower values for the containers, which otherwise get a LimitRange's defaults";

    private InvalidPodCauses() {}

    /** Returns null for a refusal of another kind. */
    static @Nullable Cause of(Evidence evidence, Refusal refusal) {
        if (refusal instanceof Refusal.RequestsAbovePodLevel above) {
            String problem = "its containers request %s %s once defaults are applied, but the pod-level %s is %s"
                    .formatted(
                            above.resource(),
                            above.requested(),
                            above.isLimit() ? "limit" : "request",
                            above.allowed());
            return invalid(evidence.field("resources"), problem).hint(RAISE_POD_LEVEL);
        }
        if (refusal instanceof Refusal.LimitAbovePodLevel above) {
            String problem =
                    "container %s has a %s limit of %s once defaults are applied, but the pod-level limit is %s"
                            .formatted(above.container(), above.resource(), above.limit(), above.allowed());
            return invalid(evidence.field("resources"), problem).hint(RAISE_POD_LEVEL);
        }
        if (refusal instanceof Refusal.NodeNameWithGates) {
            return invalid(evidence.field("nodeName"), "it has both a nodeName and schedulingGates")
                    .hint("remove one of the two fields");
        }
        if (refusal instanceof Refusal.RepeatedHostPort repeated) {
            return invalid(
                            evidence.field("containers"),
                            "it uses hostNetwork and lists the port " + repeated.port() + " twice")
                    .hint("list the port once");
        }
        if (refusal instanceof Refusal.NameTooLong name) {
            String likelihood = name.weight() == Refusal.Weight.LIKELY ? "most likely " : "";
            return Cause.of(Code.INVALID_POD, "/metadata/name")
                    .saying(
                            "the pod is %sinvalid: the workload's name (%s characters) and a hash (up to 10) form the label %s, whose value may have at most 63 characters"
                                    .formatted(likelihood, name.length(), Labels.REVISION_HASH))
                    .hint("give the workload a name of at most " + name.allowed() + " characters");
        }
        return refusal instanceof Refusal.InvalidField flawed
                ? of(flawed.flaw()).hint("correct that field", "")
                : null;
    }

    private static Cause of(Traits.Flaw flaw) {
        String pointer = flaw.pointer();
        return switch (flaw.type()) {
            case IMAGE_HAS_WHITE_SPACE -> {
                String image = flaw.value().strip();
                yield invalid(pointer, "the image's name starts or ends with white space")
                        .curedBy(fix -> fix.repair(
                                "write the image as " + image, fix.patch().set(pointer, image)));
            }
            case LABEL_KEY_IS_REPEATED ->
                invalid(pointer, flaw.value() + " is in both matchLabelKeys and labelSelector")
                        .curedBy(fix -> fix.repair(
                                "remove " + flaw.value() + " from matchLabelKeys",
                                fix.patch().removeEntry(pointer)));
            case OVERHEAD_DIFFERS ->
                invalid(pointer, "its overhead differs from the overhead of its RuntimeClass")
                        .curedBy(
                                fix -> fix.repair("remove overhead", fix.patch().remove(pointer)));
        };
    }

    private static Cause invalid(String pointer, String problem) {
        return Cause.of(Code.INVALID_POD, pointer).saying("the pod is invalid: " + problem);
    }
}
