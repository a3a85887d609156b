package io.schedlint.whatif.grow;

import io.schedlint.advice.text.Prose;
import io.schedlint.capacity.NodeReasons;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.PodSetKey;
import io.schedlint.model.workload.Workload;
import io.schedlint.whatif.NodeChange;
import io.schedlint.whatif.PendingWorkloads;
import io.schedlint.whatif.Regressions;
import io.schedlint.whatif.WhatIf;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import io.schedlint.workloads.StoredWorkloadJudge;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Simulates adding nodes. DaemonSet pods start first, then pending pods, and only then are other nodes drained. */
public final class ScaleUp {
    /** The largest cluster that Kubernetes supports. */
    public static final int MOST_NODES = 5000;

    /** An allowance for the next runs of CronJobs, which have no pods to count. */
    private static final int SPARE_PODS = 20;

    /** @param count null to search for the fewest nodes that are enough */
    public record Request(PoolShape pool, @Nullable Integer count) {}

    /** @param shortfalls for each workload, how many pods find no node with this number of new nodes */
    private record Run(
            List<NodeCopy> added, WhatIf.Outcome outcome, Map<WorkloadName, Integer> shortfalls, List<Fault> waiting) {}

    private final ClusterView view;
    private final List<Request> requests;
    private final List<NodeChange> changes;
    private final Consumer<String> progress;
    private final TopLevelWorkloads workloads;
    private final List<TopLevelWorkload> controllers;
    private final List<Workload> pending;
    private final Set<String> leaving;

    private ScaleUp(ClusterView view, List<Request> requests, List<NodeChange> changes, Consumer<String> progress) {
        this.view = view;
        this.requests = requests;
        this.changes = changes;
        this.progress = progress;
        workloads = new TopLevelWorkloads(view);
        controllers = workloads.controllers();
        pending = PendingWorkloads.of(view, controllers).stream()
                .filter(part -> !WorkloadKinds.of(part).isDaemonSet())
                .toList();
        leaving = changes.stream()
                .filter(NodeChange::drained)
                .map(change -> change.node().name())
                .collect(Collectors.toSet());
    }

    public static ScaleUpResult simulate(
            ClusterView view, List<Request> requests, List<NodeChange> changes, Consumer<String> progress) {
        return new ScaleUp(view, requests, changes, progress).simulate();
    }

    /** The nodes to add. Every request must have a count. */
    public static List<NodeCopy> nodes(List<Request> requests) {
        return requests.stream()
                .flatMap(request -> request.pool().nodes(Objects.requireNonNull(request.count()), Set.of()).stream())
                .toList();
    }

    private ScaleUpResult simulate() {
        int[] counts = requests.stream()
                .mapToInt(request -> request.count() != null ? request.count() : plenty(request.pool()))
                .toArray();
        // More nodes cannot fix what fails even with plenty of them, so the search ignores those failures.
        Run atPlenty = requests.stream().anyMatch(request -> request.count() == null) ? run(counts, false) : null;
        for (int index = 0; atPlenty != null && index < counts.length; index++) {
            if (requests.get(index).count() == null) {
                counts[index] = fewest(counts.clone(), index, atPlenty.shortfalls());
            }
        }
        Run run = run(counts, true);
        List<ScaleUpResult.Addition> additions = new ArrayList<>();
        for (int index = 0; index < counts.length; index++) {
            PoolShape pool = requests.get(index).pool();
            additions.add(new ScaleUpResult.Addition(
                    pool.name(),
                    pool.nodes(counts[index], leaving).stream()
                            .map(NodeCopy::node)
                            .toList(),
                    requests.get(index).count() == null,
                    pool.spare(leaving)));
        }
        Map<WorkloadName, List<String>> obstacles = new HashMap<>();
        Stream.concat(run.outcome().consequences().worse().stream(), run.waiting().stream())
                .forEach(fault -> obstacles.put(fault.name(), obstacles(fault, atPlenty != null ? atPlenty : run)));
        return new ScaleUpResult(additions, run.outcome().consequences(), unblocked(run), run.waiting(), obstacles);
    }

    private int fewest(int[] counts, int index, Map<WorkloadName, Integer> incurable) {
        return MinimumSearch.between(0, counts[index], count -> {
            counts[index] = count;
            return run(counts, false).shortfalls().entrySet().stream()
                    .allMatch(lack -> lack.getValue() <= incurable.getOrDefault(lack.getKey(), 0));
        });
    }

    /** An upper bound for the search: a node in each zone for each pod that may need one. */
    private int plenty(PoolShape pool) {
        long pods = SPARE_PODS
                + pending.stream()
                        .mapToLong(part -> PendingWorkloads.assess(view, part).wanted())
                        .sum()
                + changes.stream()
                        .mapToLong(change ->
                                view.pods().onNode(change.node().name()).size())
                        .sum();
        return (int) Math.min(MOST_NODES, pods * pool.zones());
    }

    private Run run(int[] counts, boolean explains) {
        List<NodeCopy> added = new ArrayList<>();
        for (int index = 0; index < counts.length; index++) {
            added.addAll(requests.get(index).pool().nodes(counts[index], leaving));
        }
        progress.accept("Trying " + Prose.count(added.size(), "new node"));
        Regressions regressions = new Regressions(view, Deadline.none(), explains);
        Map<WorkloadName, Integer> missing = new HashMap<>();
        Map<WorkloadName, Fault> waiting = new HashMap<>();
        Set<PodSetKey> waited = pending.stream().map(PodSetKey::of).collect(Collectors.toSet());
        ClusterView grown = PendingWorkloads.simulate(
                JoiningNodes.join(view, controllers, added), pending, (submission, attempt) -> {
                    regressions.recordPlacement(submission, attempt);
                    if (changes.isEmpty()
                            && attempt.missing() > 0
                            && waited.contains(PodSetKey.of(submission.workload()))) {
                        WorkloadName name = workloads.topLevelNameOf(submission.workload());
                        missing.merge(name, attempt.missing(), Integer::sum);
                        if (explains) {
                            waiting.merge(name, stillWaiting(name, submission, attempt), Regressions::together);
                        }
                    }
                });
        WhatIf.Outcome outcome = WhatIf.simulate(grown, changes, regressions);
        missing.putAll(regressions.shortfalls());
        return new Run(
                added,
                outcome,
                missing,
                waiting.values().stream()
                        .filter(fault -> fault.verdict() != Verdict.SCHEDULABLE)
                        .sorted(Fault.WORST_FIRST)
                        .toList());
    }

    private static Fault stillWaiting(WorkloadName name, Submission submission, Attempt attempt) {
        return new Fault(
                name,
                attempt.progress().pending() == null ? FaultState.NOT_CREATED : FaultState.PENDING,
                submission,
                StoredWorkloadJudge.explained(attempt.placement().view(), submission),
                attempt.progress().placed(),
                null,
                "");
    }

    private List<WorkloadName> unblocked(Run run) {
        Map<WorkloadName, List<Workload>> rows = pending.stream()
                .collect(Collectors.groupingBy(workloads::topLevelNameOf, TreeMap::new, Collectors.toList()));
        rows.values()
                .removeIf(parts -> run.added().isEmpty()
                        || !parts.stream()
                                .allMatch(part -> hasAllPods(run.outcome().view(), part)));
        return List.copyOf(rows.keySet());
    }

    private boolean hasAllPods(ClusterView after, Workload part) {
        return Regressions.running(after, part)
                        >= PendingWorkloads.assess(view, part).wanted()
                && TopLevelWorkload.of(part).pods(after).stream().anyMatch(Pod::foreseen);
    }

    /** Why the new node that comes closest rejects the pod; empty if the workload does not lack a node. */
    private static List<String> obstacles(Fault fault, Run run) {
        ClusterView after = run.outcome().view();
        Attempt attempt =
                new Engine(after, fault.submission(), Deadline.none()).assess().today();
        return attempt.progress().pending() == null
                ? List.of()
                : NodeReasons.of(attempt.placement().chain(), JoiningNodes.numbers(after, run.added()))
                        .groups()
                        .stream()
                        .findFirst()
                        .map(NodeReasons.Group::reasons)
                        .orElse(List.of());
    }
}
