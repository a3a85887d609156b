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
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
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
                "its workloads were not checked; use --fail-on unknown to make that a failure");
    }

    /** Makes the verdict unknown if it rests on the lack of something that was not seen. The findings still say what that is. */
    Judgement qualify(Judgement judgement) {
        Finding objection = judgement.effectiveVerdict().isAtLeast(Verdict.WAITS) ? objection(judgement) : null;
        if (objection == null) {
            return judgement;
        }
        Stream<Finding> findings = judgement.findings().stream()
                .map(finding -> finding.severity() != Severity.ERROR
                        ? finding
                        : new Finding(
                                finding.code(),
                                Severity.WARNING,
                                finding.field(),
                                finding.message(),
                                finding.hint(),
                                finding.involved()));
        return judgement
                .with(
                        Verdict.UNKNOWN,
                        Stream.concat(findings, Stream.of(objection)).toList())
                .withFixes(List.of());
    }

    private @Nullable Finding objection(Judgement judgement) {
        boolean isNever = judgement.effectiveVerdict() == Verdict.NEVER;
        String values = order.hook(judgement.workload()).installer().unseenValues();
        if (isNever && !values.isEmpty()) {
            return new Finding(
                    Code.NOT_MODELLED,
                    Severity.WARNING,
                    "",
                    "the other findings are not certain, because " + values,
                    "add that object to the repository, even if it is empty, or remove the reference to it");
        }
        List<Code> causes = judgement.findings().stream()
                .filter(finding -> finding.severity() == (isNever ? Severity.ERROR : Severity.WARNING))
                .map(Finding::code)
                .toList();
        if (notRendered.isEmpty() || causes.isEmpty() || !MISSING_OBJECTS.containsAll(causes)) {
            return null;
        }
        List<String> nearestFirst = notRendered.stream()
                .sorted(Comparator.comparing(
                        key -> !key.namespace().equals(judgement.workload().namespace())))
                .map(ApplyOrderFindings::name)
                .toList();
        return new Finding(
                Code.NOT_RENDERED,
                Severity.WARNING,
                "",
                "the missing objects may come from %s, which could not be rendered".formatted(Prose.list(nearestFirst)),
                "if they do not, the pods wait until those objects are created");
    }
}
