package io.schedlint.advice.release;

import io.schedlint.advice.text.Prose;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Installer;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What was not rendered is not absent: it may hold the values or the objects that a workload seems to lack. */
final class UnseenInput {
    private static final Set<Code> MISSING_OBJECTS = Set.of(
            Code.SERVICE_ACCOUNT, Code.PRIORITY_CLASS, Code.RUNTIME_CLASS, Code.CLAIM_MISSING, Code.CLAIM_UNBOUND);

    private final ApplyOrder order;
    private final List<ObjectKey> notRendered;

    UnseenInput(List<Workload> workloads, ApplyOrder order) {
        this.order = order;
        this.notRendered = workloads.stream()
                .filter(UnseenInput::isNotRendered)
                .map(Workload::key)
                .toList();
    }

    static boolean isNotRendered(Workload workload) {
        return Installer.KINDS.contains(workload.kind());
    }

    static Judgement notRendered(Workload installer) {
        List<Unmodelled> reasons = installer.template().unmodelled();
        return Judgement.unknown(
                installer.key(),
                0,
                Code.NOT_RENDERED,
                reasons.get(reasons.size() - 1).what(),
                "the workloads in it were not judged, and only --fail-on unknown makes that a failure");
    }

    /** The reason why the judgement is not certain; null if it stands. */
    @Nullable
    Unmodelled objection(Judgement judgement) {
        Verdict verdict = judgement.effectiveVerdict();
        if (!verdict.isAtLeast(Verdict.WAITS)) {
            return null;
        }
        String values = order.hook(judgement.workload()).installer().unseenValues();
        if (verdict == Verdict.NEVER && !values.isEmpty()) {
            return new Unmodelled("", values, Unmodelled.Reach.EVERYTHING);
        }
        List<Code> causes = judgement.findings().stream()
                .filter(finding -> finding.severity() == (verdict == Verdict.NEVER ? Severity.ERROR : Severity.WARNING))
                .map(Finding::code)
                .toList();
        boolean lacksOnlyObjects = !causes.isEmpty() && MISSING_OBJECTS.containsAll(causes);
        return !lacksOnlyObjects || notRendered.isEmpty()
                ? null
                : new Unmodelled(
                        "",
                        "what it lacks may come from %s, which could not be rendered"
                                .formatted(Prose.list(notRendered.stream()
                                        .map(ApplyOrderFindings::name)
                                        .toList())),
                        Unmodelled.Reach.EVERYTHING);
    }
}
