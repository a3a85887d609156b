package io.schedlint.report.audit.page;

import io.schedlint.audit.WorkloadName;
import io.schedlint.audit.prediction.Contradiction;
import io.schedlint.audit.prediction.Fate;
import io.schedlint.audit.prediction.Prediction;
import io.schedlint.audit.prediction.Score;
import io.schedlint.audit.prediction.TrackRecord;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.audit.RecentAdmission;
import io.schedlint.report.audit.ServerState;
import io.schedlint.report.audit.Words;
import java.util.List;
import java.util.Objects;

/** What only {@code /report} shows: whether the server still sees the cluster, its admissions, and its record. */
public record ServerPart(ServerState served) {
    public record AdmissionRow(
            RecentAdmission admission, WorkloadName name, String time, String decision, String why) {}

    public record ScoreRow(Verdict verdict, long held, long overtaken, long contradicted) {
        static ScoreRow of(Score score, Verdict verdict) {
            return new ScoreRow(
                    verdict,
                    score.count(verdict, Fate.HELD),
                    score.count(verdict, Fate.OVERTAKEN),
                    score.count(verdict, Fate.CONTRADICTED));
        }
    }

    public record ContradictionRow(WorkloadName name, Verdict verdict, String time, Contradiction found) {}

    public String viewAge() {
        return Words.age(served.now().minus(served.viewAge()), served.now());
    }

    public List<AdmissionRow> admissions() {
        return served.admissions().stream().map(ServerPart::row).toList();
    }

    public String recordSince() {
        return Words.time(record().since());
    }

    public List<ScoreRow> scores() {
        return Prediction.VERDICTS.stream()
                .map(verdict -> ScoreRow.of(record().score(), verdict))
                .toList();
    }

    public List<ContradictionRow> contradictions() {
        return record().contradictions().stream()
                .map(settled -> new ContradictionRow(
                        WorkloadName.of(settled.workload()),
                        settled.verdict(),
                        Words.time(settled.time()),
                        Objects.requireNonNull(settled.contradiction())))
                .toList();
    }

    /** How the verdicts that {@code enforce} acts on have fared there. */
    public ScoreRow nevers(String namespace) {
        return ScoreRow.of(record().namespaces().getOrDefault(namespace, Score.NONE), Verdict.NEVER);
    }

    private TrackRecord record() {
        return Objects.requireNonNull(served.record(), "a server on a snapshot keeps no record");
    }

    private static AdmissionRow row(RecentAdmission admission) {
        Judgement judgement = admission.judgement();
        boolean isSpared = admission.enforceWouldDeny() && !admission.decision().equals("denied");
        return new AdmissionRow(
                admission,
                WorkloadName.of(judgement.workload()),
                Words.time(admission.time()),
                admission.decision()
                        + (isSpared ? "; enforce would deny" : "")
                        + (admission.dryRun() ? " (dry run)" : ""),
                judgement.findings().isEmpty()
                        ? ""
                        : judgement.findings().get(0).message());
    }
}
