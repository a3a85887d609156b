package io.schedlint.audit;

import io.schedlint.capacity.DeviceCapacity;
import io.schedlint.capacity.NodeGroups;
import io.schedlint.capacity.PoolCapacity;
import io.schedlint.capacity.QueueUsage;
import io.schedlint.capacity.QuotaHeadroom;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.AutoscalerSign;
import io.schedlint.kube.usage.NodeUse;
import io.schedlint.model.Kind;
import io.schedlint.model.Moment;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.result.Threshold;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Settings;
import io.schedlint.whatif.SinglePointOfFailure;
import io.schedlint.whatif.SinglePointsOfFailure;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every top-level workload of a cluster, judged as if its pods had to be placed again.
 *
 * @param namespace the only namespace that is audited; null for all
 * @param autoscalerSigns the objects that suggest an autoscaler, because of which nothing about nodes can be proved
 * @param verdicts how many workloads have each verdict, including healthy ones but not waived ones
 * @param faults worst first, and last the workloads that only wait their turn in a queue
 * @param fixesSought for how many of the first faults fixes were searched for
 * @param waived the faults that {@code schedlint.io/ignore} waives in full
 * @param unjudged workloads that run, but whose verdict is {@code unknown}
 */
public record Audit(
        Instant time,
        @Nullable String namespace,
        int nodes,
        Set<Kind> unreadable,
        List<UnreadableObject> unreadableObjects,
        List<AutoscalerSign> autoscalerSigns,
        Map<Verdict, Integer> verdicts,
        List<Fault> faults,
        int fixesSought,
        List<Fault> waived,
        List<WorkloadName> unjudged,
        List<EnforcementPreview> namespaces,
        List<SinglePointOfFailure> exposures,
        List<PoolCapacity> pools,
        List<DeviceCapacity> devices,
        List<QuotaHeadroom> quotas,
        List<QueueUsage> queues,
        NodeGroups nodeGroups) {

    /** The search for fixes costs several judgements, and nobody reads a thousand of them. */
    private static final int ROWS_WITH_FIXES = 500;

    private static final Duration TIME_FOR_FIXES = Duration.ofSeconds(30);

    /** The result has no fixes: see {@link #withFixes}. */
    public static Audit of(ClusterView view, Settings settings, @Nullable String namespace, Instant time) {
        return of(view, NodeUse.of(view), settings, namespace, time);
    }

    public static Audit of(ClusterView view, NodeUse use, Settings settings, @Nullable String namespace, Instant time) {
        Predicate<String> inScope = name -> namespace == null || namespace.equals(name);
        WorkloadAuditor auditor = new WorkloadAuditor(view, view.moment().isExact() ? Moment.at(time) : view.moment());
        Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
        Map<String, Integer> sizes = new TreeMap<>();
        Map<String, Integer> healthy = new HashMap<>();
        List<Fault> faults = new ArrayList<>();
        List<Fault> waived = new ArrayList<>();
        List<WorkloadName> unjudged = new ArrayList<>();
        List<TopLevelWorkload> movable = new ArrayList<>();
        new TopLevelWorkloads(view).forEach(topLevel -> {
            Fault fault = null;
            if (inScope.test(topLevel.name().namespace())) {
                WorkloadAuditor.AuditResult standing = auditor.examineWithinTimeLimit(topLevel);
                sizes.merge(topLevel.name().namespace(), 1, Integer::sum);
                fault = standing.fault();
                if (standing.waived() != null) {
                    waived.add(standing.waived());
                } else {
                    verdicts.merge(standing.verdict(), 1, Integer::sum);
                    if (fault != null) {
                        faults.add(fault);
                    } else if (standing.verdict() == Verdict.UNKNOWN) {
                        unjudged.add(topLevel.name());
                        return;
                    } else {
                        healthy.merge(topLevel.name().namespace(), 1, Integer::sum);
                    }
                }
            }
            // Skip a workload that is already reported with no pod placed. Other namespaces compete for nodes.
            boolean isListed = fault != null && fault.judgement().placed() == 0;
            if (!isListed && topLevel.isMovable()) {
                movable.add(topLevel.asCreated());
            }
        });
        faults.sort(Comparator.comparing(Audit::isQueued).thenComparing(Fault.WORST_FIRST));
        waived.sort(Fault.WORST_FIRST);
        Map<String, List<Fault>> byNamespace = faults.stream()
                .collect(Collectors.groupingBy(fault -> fault.name().namespace()));
        List<EnforcementPreview> namespaces = new ArrayList<>();
        sizes.forEach((name, size) -> namespaces.add(EnforcementPreview.of(
                view, settings, name, size, healthy.getOrDefault(name, 0), byNamespace.getOrDefault(name, List.of()))));
        return new Audit(
                time,
                namespace,
                view.nodes().size(),
                view.unreadable(),
                view.unreadableObjects().stream()
                        .filter(object -> object.namespace().isEmpty() || inScope.test(object.namespace()))
                        .toList(),
                view.autoscalerSigns(),
                verdicts,
                Fault.sharingPools(view, faults),
                0,
                waived,
                unjudged,
                namespaces,
                SinglePointsOfFailure.find(view, movable).stream()
                        .filter(exposure -> inScope.test(exposure.name().namespace()))
                        .toList(),
                PoolCapacity.of(view, use),
                DeviceCapacity.of(view),
                QuotaHeadroom.of(view, inScope),
                QueueUsage.of(view, inScope),
                NodeGroups.of(view.nodes()));
    }

    /** Returns a copy with verified fixes for the worst faults. */
    public Audit withFixes(ClusterView view) {
        List<Fault> fixed = new ArrayList<>(faults);
        long due = System.nanoTime() + TIME_FOR_FIXES.toNanos();
        int rows = Math.min(needingAttention().size(), ROWS_WITH_FIXES);
        int row = 0;
        for (; row < rows && System.nanoTime() - due < 0; row++) {
            fixed.set(row, fixed.get(row).withFixes(view));
        }
        return new Audit(
                time,
                namespace,
                nodes,
                unreadable,
                unreadableObjects,
                autoscalerSigns,
                verdicts,
                fixed,
                row,
                waived,
                unjudged,
                namespaces,
                exposures,
                pools,
                devices,
                quotas,
                queues,
                nodeGroups);
    }

    /** The faults without the workloads that only wait their turn in a queue. */
    public List<Fault> needingAttention() {
        return faults.stream().filter(fault -> !isQueued(fault)).toList();
    }

    /** The workloads that only wait their turn in a queue, longest first. */
    public List<Fault> queued() {
        return faults.stream()
                .filter(Audit::isQueued)
                .sorted(Comparator.comparing(Fault::since, Comparator.nullsLast(Comparator.naturalOrder())))
                .toList();
    }

    private static boolean isQueued(Fault fault) {
        return fault.state() == FaultState.QUEUED;
    }

    public int workloads() {
        return verdicts.values().stream().mapToInt(Integer::intValue).sum() + waived.size();
    }

    public int count(Verdict verdict) {
        return verdicts.getOrDefault(verdict, 0);
    }

    public long count(FaultState state) {
        return faults.stream().filter(fault -> fault.state() == state).count();
    }

    public boolean reaches(Threshold threshold) {
        return faults.stream().map(Fault::judgement).anyMatch(threshold::isReachedBy)
                || (count(Verdict.UNKNOWN) > 0 && threshold.isReachedBy(Verdict.UNKNOWN));
    }
}
