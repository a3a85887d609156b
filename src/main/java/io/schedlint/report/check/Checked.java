package io.schedlint.report.check;

import io.schedlint.kube.manifest.Origin;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;

/** A workload's judgement, and where the workload is written. */
public record Checked(Judgement judgement, Origin origin) {
    /** Such as "app.yaml:12", with Helm's template where there is one. */
    public String place() {
        return origin.file().name() + ":" + origin.line()
                + (origin.template().isEmpty() ? "" : " (" + origin.template() + ")");
    }

    boolean isClean() {
        return judgement.verdict() == Verdict.SCHEDULABLE
                && judgement.findings().isEmpty()
                && judgement.waived().isEmpty();
    }
}
