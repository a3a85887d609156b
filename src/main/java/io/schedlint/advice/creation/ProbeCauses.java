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
                        .hint("meet the level, or use a namespace with a lower one");
            case INVALID ->
                Cause.of(Code.INVALID_POD, evidence.specField())
                        .about(Bound.REFUSAL)
                        .hint("correct the field that it names");
            case OTHER ->
                Cause.of(Code.DRY_RUN_REFUSED, evidence.specField())
                        .hint(
                                "correct what it names; the dry run was sent as you, so a rule that goes by the sender may treat the controller otherwise");
        };
        return List.of(cause.saying("the API server refused the pod in a dry run: " + refused.message()));
    }
}
