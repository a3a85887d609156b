package io.schedlint.webhook;

import io.schedlint.model.Kind;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Mode;
import io.schedlint.model.workload.Scaler;
import io.schedlint.webhook.Admission.Decision;
import java.lang.ref.SoftReference;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A judgement together with the namespace's mode, and the reply that follows from the two.
 *
 * @param spared why the request is exempt from denial; null if it is not, or if no mode would deny it
 */
record Outcome(Mode mode, Judgement judgement, @Nullable Spared spared) {
    enum Spared {
        CONTROLLER,
        RECONCILER_DRY_RUN,
        NOTHING_NEW,
        OLD_FAULT,
        MORE_PODS,
        UNCONFIRMED;

        /** Strict mode requires every pod to run, so it does not spare a scale-up that gets only some running. */
        boolean appliesIn(Mode mode) {
            return this != MORE_PODS || mode != Mode.STRICT;
        }

        String title() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** @param preface a warning that is given in every mode, if there is one */
    Reply reply(ReviewRequest request, @Nullable ReviewTarget target, List<String> preface) {
        return reply(request, target, preface, null);
    }

    Reply reply(
            ReviewRequest request,
            @Nullable ReviewTarget target,
            List<String> preface,
            Admission.@Nullable Basis basis) {
        Decision decision = decision();
        List<String> warnings = mode == Mode.AUDIT ? List.of() : AdmissionWarnings.lines(withoutWhatTheServerSays());
        Admission admission = new Admission(
                Instant.now(),
                request.user(),
                request.operation(),
                request.dryRun(),
                // An autoscaler is judged as its workload, which is another object.
                Scaler.KINDS.contains(new Kind(request.group(), request.kind()))
                        ? ""
                        : request.object().path("metadata").path("uid").asText(""),
                target == null ? null : target.owner(),
                mode,
                decision,
                isDeniedIn(Mode.ENFORCE),
                judgement,
                basis == null || decision == Decision.DENIED ? null : new SoftReference<>(basis));
        if (decision == Decision.DENIED) {
            String denial = String.join("\n  ", warnings) + "\n  " + waysOut();
            return new Reply(request.uid(), denial, preface, annotations(decision), admission, null, false);
        }
        List<String> all = preface.isEmpty()
                ? warnings
                : Stream.concat(warnings.stream(), preface.stream()).toList();
        return new Reply(request.uid(), null, all, annotations(decision), admission, null, false);
    }

    /** Drops Pod Security findings, because the API server already warns about a template that violates it. */
    private Judgement withoutWhatTheServerSays() {
        if (judgement.findings().isEmpty()) {
            return judgement;
        }
        List<Finding> others = judgement.findings().stream()
                .filter(finding -> finding.code() != Code.POD_SECURITY)
                .toList();
        boolean isAll = others.size() < judgement.findings().size()
                && others.stream().allMatch(finding -> finding.severity() == Severity.NOTE);
        return judgement.with(isAll ? Verdict.SCHEDULABLE : judgement.verdict(), others);
    }

    boolean isDenied() {
        return isDeniedIn(mode);
    }

    private boolean isDeniedIn(Mode some) {
        return (spared == null || !spared.appliesIn(some)) && some.denies(judgement);
    }

    private Decision decision() {
        if (isDenied()) {
            return Decision.DENIED;
        }
        boolean warns = mode != Mode.AUDIT && judgement.effectiveVerdict() != Verdict.SCHEDULABLE;
        return warns ? Decision.WARNED : Decision.ALLOWED;
    }

    private String waysOut() {
        Severity mildest = mode == Mode.STRICT ? Severity.WARNING : Severity.ERROR;
        List<Finding> decisive = judgement.findings().stream()
                .filter(finding -> finding.severity().compareTo(mildest) <= 0)
                .toList();
        // The annotation is replaced, so it must keep what it waives already.
        String codes = AdmissionWarnings.codes(
                Stream.concat(judgement.waived().stream(), decisive.stream()).toList());
        return "(the namespace's mode is " + mode.title()
                + "; to apply the workload anyway, give its manifest the annotation schedlint.io/ignore: "
                + (decisive.isEmpty() || codes.length() > WarningText.WIDTH / 2 ? "all" : codes) + ")";
    }

    private Map<String, String> annotations(Decision decision) {
        Map<String, String> annotations = new LinkedHashMap<>();
        annotations.put("mode", mode.title());
        annotations.put("verdict", judgement.verdict().title());
        annotations.put("decision", decision.title());
        annotations.put("pods", judgement.placed() + "/" + judgement.wanted());
        if (!judgement.findings().isEmpty()) {
            annotations.put("findings", AdmissionWarnings.codes(judgement.findings()));
        }
        if (!judgement.waived().isEmpty()) {
            annotations.put("ignored", AdmissionWarnings.codes(judgement.waived()));
        }
        if (judgement.cutShort()) {
            annotations.put("cut-short", "true");
        }
        if (spared != null && spared.appliesIn(mode)) {
            annotations.put("spared", spared.title());
        }
        return annotations;
    }
}
