package io.schedlint.report.check;

import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.JudgementText;

/** The sentences that say what a change does to an entry, which all formats share. */
final class ChangeText {
    private ChangeText() {}

    static String cause(CheckedWorkload.Harm harm) {
        return "this happens when its pods are next created, because of "
                + (harm.cause().isDeleted() ? "the deletion of " : "the change to ")
                + name(harm.cause().key());
    }

    static String name(ObjectKey key) {
        return key.namespace().isEmpty() ? key.kind().title() + " " + key.name() : JudgementText.name(key);
    }

    /** Such as "its verdict at main was schedulable". */
    static String earlier(Judgement now, BaseComparison base, String revision) {
        Verdict verdict = base.verdict();
        if (verdict == null) {
            // What renders gets no entry of its own, so it may well have existed.
            return now.findings().stream().anyMatch(finding -> finding.code() == Code.NOT_RENDERED)
                    ? "it did not have this problem at " + revision
                    : "it is new since " + revision;
        }
        return "its verdict at " + revision + " was " + verdict.title()
                + (base.isWorse() && verdict == now.effectiveVerdict() ? " too, but fewer pods were stuck" : "");
    }
}
