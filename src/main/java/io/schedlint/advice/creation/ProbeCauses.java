package io.schedlint.advice.creation;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.DryRunResult;
import java.util.List;

/** Quotes the API server where it refused the pod in a dry run. */
public final class ProbeCauses {
    private ProbeCauses() {}

    public static List<Cause> explain(Evidence evidence) {
        if (!(evidence.workload().template().probe() instanceof DryRunResult.Refused refused)) {
            return List.of();
        }
        Cause cause = switch (refused.ground()) {
            case POD_SECURITY ->
                CreationCauses.podSecurity(evidence)
                        .about(Bound.REFUSAL)
                        .hint("make the pod comply, or use a less restricted namespace");
            case INVALID ->
                Cause.of(Code.INVALID_POD, evidence.specField())
                        .about(Bound.REFUSAL)
                        .hint("correct the field that the message names");
            case OTHER ->
                Cause.of(Code.DRY_RUN_REFUSED, evidence.specField())
                        .hint(
                                "correct what the message names; the dry run used your identity, so a per-user rule may treat the controller differently");
        };
        return List.of(cause.saying("the API server refused the pod in a dry run: " + refused.message()));
    }
}
