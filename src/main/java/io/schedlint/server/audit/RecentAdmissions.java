package io.schedlint.server.audit;

import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.report.audit.RecentAdmission;
import io.schedlint.server.record.AdmissionListener;
import io.schedlint.webhook.Admission;
import io.schedlint.webhook.WarningText;
import jakarta.inject.Singleton;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The latest admissions that were warned about, denied or would have been denied. Retries share one entry. */
@Singleton
final class RecentAdmissions implements AdmissionListener {
    static final int MOST = 100;

    private static final int MOST_FINDINGS = 5;
    private static final int LONGEST_NAME = 253;
    private static final int LONGEST_TEXT = 1000;

    private final Deque<RecentAdmission> newestFirst = new ArrayDeque<>();

    @Override
    public synchronized void heard(Admission admission) {
        if (admission.decision() == Admission.Decision.ALLOWED && !admission.enforceWouldDeny()) {
            return;
        }
        RecentAdmission recent = new RecentAdmission(
                admission.time(),
                WarningText.shorten(admission.user(), LONGEST_NAME),
                WarningText.shorten(admission.operation(), LONGEST_NAME),
                admission.dryRun(),
                admission.mode(),
                admission.decision().title(),
                admission.enforceWouldDeny(),
                bounded(admission.judgement()));
        newestFirst.removeIf(
                old -> old.judgement().workload().equals(recent.judgement().workload())
                        && old.decision().equals(recent.decision())
                        && old.dryRun() == recent.dryRun());
        newestFirst.addFirst(recent);
        if (newestFirst.size() > MOST) {
            newestFirst.removeLast();
        }
    }

    synchronized List<RecentAdmission> list() {
        return List.copyOf(newestFirst);
    }

    /** Shortens the names and findings, because they quote the manifest, which may be megabytes long. */
    private static Judgement bounded(Judgement full) {
        ObjectKey key = full.workload();
        String message = full.schedulerMessage();
        return new Judgement(
                new ObjectKey(
                        key.kind(),
                        WarningText.shorten(key.namespace(), LONGEST_NAME),
                        WarningText.shorten(key.name(), LONGEST_NAME)),
                full.verdict(),
                full.wanted(),
                full.placed(),
                message == null ? null : WarningText.shorten(message, LONGEST_TEXT),
                List.of(),
                bounded(full.findings()),
                bounded(full.waived()),
                List.of(),
                full.autoscalerWillHelp(),
                full.scaleUp(),
                full.cutShort());
    }

    private static List<Finding> bounded(List<Finding> findings) {
        return findings.stream()
                .limit(MOST_FINDINGS)
                .map(finding -> new Finding(
                        finding.code(),
                        finding.severity(),
                        WarningText.shorten(finding.field(), LONGEST_TEXT),
                        WarningText.shorten(finding.message(), LONGEST_TEXT),
                        WarningText.shorten(finding.hint(), LONGEST_TEXT)))
                .toList();
    }
}
