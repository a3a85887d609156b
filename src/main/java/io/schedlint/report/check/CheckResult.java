package io.schedlint.report.check;

import io.schedlint.model.Kind;
import io.schedlint.model.result.Judgement;
import java.util.List;
import java.util.Map;

/**
 * All that one run of {@code check} found.
 *
 * @param others how many objects of the input are not workloads
 * @param unreadable the kinds that the cluster would not show, each with the reason
 */
public record CheckResult(List<Checked> workloads, int others, Map<Kind, String> unreadable) {
    public List<Judgement> judgements() {
        return workloads.stream().map(Checked::judgement).toList();
    }
}
