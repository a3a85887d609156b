package io.schedlint.report.page;

import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.prediction.Misprediction;
import io.schedlint.prediction.Prediction;
import io.schedlint.prediction.PredictionCounts;
import io.schedlint.prediction.PredictionHistory;
import io.schedlint.prediction.PredictionOutcome;
import io.schedlint.report.audit.Phrases;
import io.schedlint.report.audit.RecentAdmission;
import io.schedlint.report.audit.ServerState;
import io.schedlint.workloads.WorkloadName;
import java.util.List;
import java.util.Objects;

/** What only {@code /report} shows: whether the server still sees the cluster, its admissions and its predictions. */
public record ServerPart(ServerState served) {
    public record AdmissionRow(
            RecentAdmission admission, WorkloadName name, String time, String decision, String why) {}

    public record ScoreRow(Verdict verdict, long held, long overtaken, long contradicted) {
        static ScoreRow of(PredictionCounts score, Verdict verdict) {
            return new ScoreRow(
                    verdict,
                    score.count(verdict, PredictionOutcome.HELD),
                    score.count(verdict, PredictionOutcome.OVERTAKEN),
                    score.count(verdict, PredictionOutcome.CONTRADICTED));
        }
    }

    public record ContradictionRow(WorkloadName name, Verdict verdict, String time, Misprediction found) {}

    public String viewAge() {
        return Phrases.age(served.now().minus(served.viewAge()), served.now());
    }

    public List<AdmissionRow> admissions() {
        return served.admissions().stream().map(ServerPart::row).toList();
    }

    public String recordSince() {
        return Phrases.time(record().since());
    }

    public List<ScoreRow> scores() {
        return scores(record().score());
    }

    public List<ContradictionRow> contradictions() {
        return record().contradictions().stream()
                .map(settled -> new ContradictionRow(
                        WorkloadName.of(settled.workload()),
                        settled.verdict(),
                        Phrases.time(settled.time()),
                        Objects.requireNonNull(settled.contradiction())))
                .toList();
    }

    /** The outcomes of each verdict that was tested in the namespace. */
    public List<ScoreRow> scoresOf(String namespace) {
        return scores(record().namespaces().getOrDefault(namespace, PredictionCounts.NONE)).stream()
                .filter(score -> score.held() + score.overtaken() + score.contradicted() > 0)
                .toList();
    }

    private static List<ScoreRow> scores(PredictionCounts counts) {
        return Prediction.VERDICTS.stream()
                .map(verdict -> ScoreRow.of(counts, verdict))
                .toList();
    }

    private PredictionHistory record() {
        return Objects.requireNonNull(served.record(), "a server on a snapshot keeps no record");
    }

    private static AdmissionRow row(RecentAdmission admission) {
        Judgement judgement = admission.judgement();
        boolean isSpared = admission.enforceWouldDeny() && !admission.decision().equals("denied");
        return new AdmissionRow(
                admission,
                WorkloadName.of(judgement.workload()),
                Phrases.time(admission.time()),
                admission.decision()
                        + (isSpared ? "; enforce would deny" : "")
                        + (admission.dryRun() ? " (dry run)" : ""),
                judgement.findings().isEmpty()
                        ? ""
                        : judgement.findings().get(0).message());
    }
}
