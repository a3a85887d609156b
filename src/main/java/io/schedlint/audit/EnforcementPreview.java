package io.schedlint.audit;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.settings.Mode;
import io.schedlint.model.settings.Settings;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.WorkloadName;
import java.util.List;
import java.util.Objects;

/**
 * What the stricter modes would deny in one namespace, if its workloads were new and applied today.
 *
 * @param exempt whether the webhook skips the namespace, whatever its mode
 */
public record EnforcementPreview(
        String namespace,
        Mode mode,
        boolean exempt,
        int workloads,
        int healthy,
        List<WorkloadName> enforceWouldDeny,
        List<WorkloadName> strictWouldDeny) {

    /** For a namespace in which the audit found no workload. */
    public static EnforcementPreview ofEmpty(ClusterView view, Settings settings, String namespace) {
        return of(view, settings, namespace, 0, 0, List.of());
    }

    static EnforcementPreview of(
            ClusterView view, Settings settings, String namespace, int workloads, int healthy, List<Fault> faults) {
        Mode labelled = Mode.parse(view.namespace(namespace).labels().getOrDefault(Mode.LABEL, ""));
        boolean exempt = settings.exemptNamespaces().contains(namespace);
        List<Fault> deniable = exempt ? List.of() : faults;
        return new EnforcementPreview(
                namespace,
                Objects.requireNonNullElse(labelled, settings.defaultMode()),
                exempt,
                workloads,
                healthy,
                denied(Mode.ENFORCE, deniable),
                denied(Mode.STRICT, deniable));
    }

    /** A pod that has a controller is never denied. */
    private static List<WorkloadName> denied(Mode mode, List<Fault> faults) {
        return faults.stream()
                .filter(fault ->
                        fault.isJudgedItself() || !fault.submission().workload().isBarePod())
                .filter(fault -> mode.denies(fault.judgement()))
                .map(Fault::name)
                .toList();
    }
}
