package io.schedlint.report.check;

import io.schedlint.model.ObjectKey;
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
    static String earlier(BaseComparison base, String revision) {
        Verdict verdict = base.verdict();
        return verdict == null
                ? "it is new since " + revision
                : "its verdict at " + revision + " was " + verdict.title();
    }
}
