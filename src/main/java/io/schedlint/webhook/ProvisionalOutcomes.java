package io.schedlint.webhook;

import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Mode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Decides which outcomes need a view that is known to be up to date, and what to reply if there is no such view. */
final class ProvisionalOutcomes {
    /** These findings name a missing object that may have been created a moment before, in the same apply. */
    private static final Set<Code> MISSING_OBJECT = EnumSet.of(
            Code.CLAIM_MISSING,
            Code.CLAIM_UNBOUND,
            Code.PRIORITY_CLASS,
            Code.RUNTIME_CLASS,
            Code.NODE_NAME,
            Code.SERVICE_ACCOUNT,
            Code.DRIVER_MISSING);

    private ProvisionalOutcomes() {}

    static boolean is(Outcome outcome) {
        return outcome.isDenied()
                || (outcome.mode() != Mode.AUDIT
                        && outcome.judgement().findings().stream()
                                .anyMatch(finding -> MISSING_OBJECT.contains(finding.code())));
    }

    /** Makes the verdict {@code unknown}. The findings stay, with errors lowered to warnings. */
    static Outcome unconfirmed(Outcome outcome, String uncertainty) {
        Judgement seeming = outcome.judgement();
        List<Finding> findings = new ArrayList<>();
        findings.add(new Finding(
                Code.VIEW_INCOMPLETE,
                Severity.WARNING,
                "",
                "schedlint could not confirm that its copy of the cluster is up to date: " + uncertainty,
                "the workload was admitted, and the findings below may be out of date"));
        for (Finding finding : seeming.findings()) {
            Severity severity = finding.severity() == Severity.ERROR ? Severity.WARNING : finding.severity();
            findings.add(new Finding(
                    finding.code(), severity, finding.field(), finding.message(), finding.hint(), finding.involved()));
        }
        return new Outcome(
                outcome.mode(),
                seeming.with(Verdict.UNKNOWN, findings),
                outcome.isDenied() ? Outcome.Spared.UNCONFIRMED : outcome.spared());
    }
}
