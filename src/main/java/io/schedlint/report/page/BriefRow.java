package io.schedlint.report.page;

import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.report.audit.Phrases;
import io.schedlint.workloads.Fault;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The row of a workload that is listed apart from the faults, because it is waived or only waits its turn. */
public record BriefRow(Fault fault, Instant now) {
    public String age() {
        return fault.since() == null ? "" : Phrases.age(fault.since(), now);
    }

    public List<Finding> causes() {
        Judgement judgement = fault.judgement();
        return FaultRow.causes(Stream.concat(judgement.waived().stream(), judgement.findings().stream())
                .toList());
    }

    public String podNames() {
        return FaultRow.podNames(fault);
    }
}
