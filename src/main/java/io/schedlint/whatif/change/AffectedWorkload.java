package io.schedlint.whatif.change;

import io.schedlint.whatif.WorseRestart;
import io.schedlint.workloads.WorkloadName;
import java.util.Comparator;
import java.util.List;

/**
 * A workload whose pods would go worse at their next restart, because of a change to another object.
 *
 * @param parts its pod sets or pods that get worse, worst first
 */
public record AffectedWorkload(WorkloadName name, List<WorseRestart> parts) {
    static final Comparator<AffectedWorkload> WORST_FIRST = Comparator.comparing(
                    (AffectedWorkload affected) -> affected.worst().after(), Comparator.reverseOrder())
            .thenComparing(AffectedWorkload::name);

    public WorseRestart worst() {
        return parts.get(0);
    }
}
