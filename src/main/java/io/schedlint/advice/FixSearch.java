package io.schedlint.advice;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.explain.Diagnosis;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Engine;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the smallest changes after which the engine finds a workload schedulable. It tries the remedies of the
 * causes, those that keep the author's intent first, and where one is not enough, the remedies of what is left.
 */
final class FixSearch {
    private static final int MOST_STEPS = 6;
    private static final int TRIALS_PER_FIX = 30;

    /** @param from the workload and the cluster before the last of the steps */
    private record Trial(List<Remedy> steps, Assessment from, Fix.Rank rank, int serial) {
        /** Giving something up and changing the cluster all the same is a last resort. */
        boolean isLastResort() {
            return rank == Fix.Rank.CLUSTER && steps.stream().anyMatch(step -> step.rank() == Fix.Rank.CONCESSION);
        }
    }

    private final Assessment original;
    private final Advisor.Options options;
    private final Deadline deadline;
    private final Queue<Trial> trials = new PriorityQueue<>(Comparator.comparing(Trial::rank)
            .thenComparing(Trial::isLastResort)
            // One step is the smallest change; past that, what is begun is followed through.
            .thenComparing(trial -> trial.steps().size() > 1)
            .thenComparingInt(trial -> -trial.steps().size())
            .thenComparingInt(Trial::serial));
    private final Set<Set<String>> seen = new HashSet<>();
    private final List<Set<String>> solutions = new ArrayList<>();
    private final List<Fix> fixes = new ArrayList<>();

    FixSearch(Assessment original, Advisor.Options options, Deadline deadline) {
        this.original = original;
        this.options = options;
        this.deadline = deadline;
    }

    /** Best first. */
    List<Fix> find(List<Cause> causes) {
        try {
            enqueue(List.of(), original, causes);
            int trialsLeft = TRIALS_PER_FIX * options.fixes();
            while (!trials.isEmpty() && fixes.size() < options.fixes() && trialsLeft > 0) {
                Trial trial = trials.remove();
                // Where the cluster could be changed instead, the last place is kept for saying so.
                boolean isCrowdingOut = fixes.size() > 1
                        && fixes.size() == options.fixes() - 1
                        && trial.rank() == Fix.Rank.CONCESSION
                        && trials.stream()
                                .anyMatch(other -> other.rank() == Fix.Rank.CLUSTER
                                        && other.steps().size() == 1);
                if (!isCrowdingOut
                        && (fixes.isEmpty() || !trial.isLastResort())
                        && solutions.stream().noneMatch(descriptions(trial.steps())::containsAll)) {
                    trialsLeft--;
                    run(trial);
                }
            }
        } catch (Deadline.OutOfTime e) {
            // Those that were proved in time stand.
        }
        fixes.sort(Comparator.comparing(Fix::rank));
        return fixes;
    }

    private void run(Trial trial) {
        List<Remedy> steps = trial.steps();
        Assessment after = apply(trial.from(), steps.subList(steps.size() - 1, steps.size()));
        if (after != null && isCured(after)) {
            accept(withoutNeedlessSteps(steps));
        } else if (after != null && steps.size() < MOST_STEPS && after.verdict() != Verdict.UNKNOWN) {
            enqueue(steps, after, Diagnosis.of(after, options.revealsOtherNamespaces()));
        }
    }

    private void enqueue(List<Remedy> steps, Assessment from, List<Cause> causes) {
        List<Remedy> remedies = new ArrayList<>();
        causes.forEach(cause -> cause.remedies().accept(remedies));
        fewerReplicas(from, remedies);
        for (Remedy remedy : remedies) {
            List<Remedy> longer = new ArrayList<>(steps);
            longer.add(remedy);
            boolean overwrites = steps.stream().anyMatch(step -> !Collections.disjoint(paths(step), paths(remedy)));
            if (!overwrites
                    && (remedy.change() != null || !remedy.patch().isEmpty())
                    && seen.add(descriptions(longer))) {
                trials.add(new Trial(longer, from, rank(longer), seen.size()));
            }
        }
    }

    private static void fewerReplicas(Assessment from, List<Remedy> remedies) {
        Inquiry inquiry = new Inquiry(from, false);
        int placed = from.unhindered().progress().placed();
        if (placed > 0 && placed < from.wanted() && !inquiry.isDaemon()) {
            remedies.add(Remedy.concede(
                    "run " + Prose.count(placed, "pod") + (inquiry.kind().finishesPodByPod() ? " at a time" : "")
                            + " instead of " + from.wanted(),
                    inquiry.patching().set(inquiry.replicasField(), placed).patch()));
        }
    }

    private List<Remedy> withoutNeedlessSteps(List<Remedy> steps) {
        for (int index = 0; index < steps.size() - 1; index++) {
            List<Remedy> fewer = new ArrayList<>(steps);
            fewer.remove(index);
            Assessment after = apply(original, fewer);
            if (after != null && isCured(after)) {
                return withoutNeedlessSteps(fewer);
            }
        }
        return steps;
    }

    private void accept(List<Remedy> steps) {
        if (!solutions.contains(descriptions(steps))) {
            solutions.add(descriptions(steps));
            // A patch is only given where it is enough by itself.
            List<PatchOperation> patch = rank(steps) == Fix.Rank.CLUSTER
                    ? List.of()
                    : steps.stream().flatMap(step -> step.patch().stream()).toList();
            fixes.add(new Fix(
                    steps.stream().map(Remedy::description).collect(Collectors.joining("; and ")), rank(steps), patch));
        }
    }

    /** Null if a patch does not apply. */
    private @Nullable Assessment apply(Assessment from, List<Remedy> steps) {
        ClusterView view = from.today().simulation().view();
        Workload workload = from.submission().workload();
        for (Remedy step : steps) {
            deadline.check();
            if (step.change() != null) {
                view = step.change().apply(view);
            } else {
                workload = Objects.requireNonNull(workload.manifest()).patched(step.patch());
                if (workload == null) {
                    return null;
                }
            }
        }
        return new Engine(view, from.submission().with(workload), deadline).assess();
    }

    private static boolean isCured(Assessment after) {
        return after.verdict() == Verdict.SCHEDULABLE && after.wanted() > 0;
    }

    private static Fix.Rank rank(List<Remedy> steps) {
        return steps.stream().map(Remedy::rank).max(Comparator.naturalOrder()).orElseThrow();
    }

    private static Set<String> descriptions(List<Remedy> steps) {
        return steps.stream().map(Remedy::description).collect(Collectors.toSet());
    }

    /** The fields that a remedy sets; appending to a list overwrites nothing. */
    private static List<String> paths(Remedy remedy) {
        return remedy.patch().stream()
                .filter(operation -> operation.op().equals("replace") || operation.value() instanceof String)
                .map(PatchOperation::path)
                .filter(path -> !path.endsWith("/-"))
                .toList();
    }
}
