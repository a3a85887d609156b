package io.schedlint.report.page;

import io.schedlint.audit.Audit;
import io.schedlint.audit.FaultGroup;
import io.schedlint.report.audit.AuditSource;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.WorkloadName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The first section: the causes that several workloads share, largest first, and then the other workloads, worst first.
 *
 * @param withoutFixes how many rows had no search for fixes
 */
public record Faults(List<Shared> causes, List<FaultRow> others, int omitted, int withoutFixes) {
    public record Shared(FaultGroup cause, List<FaultRow> rows) {}

    static Faults of(Audit audit, AuditSource origin, int most) {
        List<Fault> all = audit.needingAttention();
        List<Fault> faults = all.stream().limit(most).toList();
        Set<WorkloadName> sought =
                faults.stream().limit(audit.fixesSought()).map(Fault::name).collect(Collectors.toSet());
        List<Shared> causes = new ArrayList<>();
        List<FaultRow> others = new ArrayList<>();
        for (FaultGroup cause : FaultGroup.group(faults)) {
            List<FaultRow> rows = cause.faults().stream()
                    .map(fault -> new FaultRow(fault, cause, sought.contains(fault.name()), audit, origin))
                    .toList();
            if (rows.size() > 1) {
                causes.add(new Shared(cause, rows));
            } else {
                others.addAll(rows);
            }
        }
        causes.sort(Comparator.comparingInt(shared -> -shared.rows().size()));
        return new Faults(causes, others, all.size() - faults.size(), faults.size() - sought.size());
    }
}
