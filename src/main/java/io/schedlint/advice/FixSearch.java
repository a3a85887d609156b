package io.schedlint.advice;

import io.schedlint.advice.cause.Remedy;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.PatchOperation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the smallest changes that make a workload schedulable. It tries each cause's remedies, starting with those
 * that keep the author's intent. If one is not enough, it adds the remedies of the causes that remain.
 */
final class FixSearch {
    private static final int MOST_STEPS = 6;
    private static final int TRIALS_PER_FIX = 30;

    /** @param from the workload and the cluster before the last of the steps */
    private record Path(List<Remedy> steps, RemedyTrial from, Fix.Rank rank, int serial) {
        /** A fix that both gives something up and changes the cluster is a last resort. */
        boolean isLastResort() {
            return rank == Fix.Rank.CLUSTER && steps.stream().anyMatch(step -> step.rank() == Fix.Rank.CONCESSION);
        }
    }

    private final RemedyTrial original;
    private final int wanted;
    private final Queue<Path> paths = new PriorityQueue<>(Comparator.comparing(Path::rank)
            .thenComparing(Path::isLastResort)
            // Try single steps first, as the smallest changes. After that, continue the longest path.
            .thenComparing(path -> path.steps().size() > 1)
            .thenComparingInt(path -> -path.steps().size())
            .thenComparingInt(Path::serial));
    private final Set<Fix> withFewerPods = new HashSet<>();
    private final Set<Set<String>> seen = new HashSet<>();
    private final Map<Set<String>, Fix> fixes = new LinkedHashMap<>();

    FixSearch(RemedyTrial original, int wanted) {
        this.original = original;
        this.wanted = wanted;
    }

    /** The fixes proved so far, best first. A concession comes with the cluster change that would avoid it. */
    List<Fix> found() {
        List<Fix> found = new ArrayList<>(fixes.values());
        found.sort(Comparator.comparing(Fix::rank));
        if (!has(Fix.Rank.CLUSTER)) {
            found.removeAll(withFewerPods);
        }
        if (found.size() > Math.max(2, wanted)) {
            found.remove(found.size() - 2);
        }
        return found;
    }

    void run() {
        enqueue(List.of(), original);
        search(() -> fixes.size() < wanted, path -> fixes.isEmpty() || !path.isLastResort(), TRIALS_PER_FIX * wanted);
        if (has(Fix.Rank.CONCESSION)) {
            search(
                    () -> !has(Fix.Rank.CLUSTER),
                    path -> path.steps().stream().noneMatch(step -> step.rank() == Fix.Rank.CONCESSION),
                    TRIALS_PER_FIX);
        }
    }

    private boolean has(Fix.Rank rank) {
        return fixes.values().stream().anyMatch(fix -> fix.rank() == rank);
    }

    private void search(BooleanSupplier goesOn, Predicate<Path> isWorthTrying, int trials) {
        for (int left = trials; !paths.isEmpty() && goesOn.getAsBoolean() && left > 0; ) {
            Path path = paths.remove();
            if (isWorthTrying.test(path)
                    && fixes.keySet().stream().noneMatch(descriptions(path.steps())::containsAll)) {
                left--;
                path.from()
                        .after(path.steps().get(path.steps().size() - 1))
                        .ifPresent(after -> follow(path.steps(), after));
            }
        }
    }

    private void follow(List<Remedy> steps, RemedyTrial after) {
        if (after.isCured()) {
            accept(withoutNeedlessSteps(steps));
        } else if (steps.size() < MOST_STEPS
                && after.evidence.assessment().fallsShort()
                && after.evidence.assessment().cure() == null) {
            enqueue(steps, after);
        }
    }

    private void enqueue(List<Remedy> steps, RemedyTrial from) {
        List<Remedy> remedies = new ArrayList<>();
        // A misplaced field is only a note, but it may be exactly what the pod lacks.
        from.causes().stream()
                .filter(cause -> !cause.isNote() || cause.code() == Code.MISPLACED_FIELD)
                .forEach(cause -> remedies.addAll(from.remedies(cause)));
        remedies.addAll(from.fewerPods());
        for (Remedy remedy : remedies) {
            List<Remedy> longer = new ArrayList<>(steps);
            longer.add(remedy);
            boolean overwrites = steps.stream().anyMatch(step -> !Collections.disjoint(fields(step), fields(remedy)));
            if (!overwrites && seen.add(descriptions(longer))) {
                paths.add(new Path(longer, from, rank(longer), seen.size()));
            }
        }
    }

    private List<Remedy> withoutNeedlessSteps(List<Remedy> steps) {
        for (int index = 0; index < steps.size() - 1; index++) {
            List<Remedy> fewer = new ArrayList<>(steps);
            fewer.remove(index);
            if (original.after(fewer).filter(RemedyTrial::isCured).isPresent()) {
                return withoutNeedlessSteps(fewer);
            }
        }
        return steps;
    }

    private void accept(List<Remedy> steps) {
        // A patch is only given where it is enough by itself.
        List<PatchOperation> patch = rank(steps) == Fix.Rank.CLUSTER
                ? List.of()
                : steps.stream().flatMap(step -> step.patch().stream()).toList();
        String description = steps.stream().map(Remedy::description).collect(Collectors.joining("; and "));
        Fix fix = new Fix(description, rank(steps), patch);
        fixes.putIfAbsent(descriptions(steps), fix);
        if (patch.stream()
                .anyMatch(operation -> operation
                        .path()
                        .equals(original.evidence.workload().source().count()))) {
            withFewerPods.add(fix);
        }
    }

    private static Fix.Rank rank(List<Remedy> steps) {
        return steps.stream().map(Remedy::rank).max(Comparator.naturalOrder()).orElseThrow();
    }

    private static Set<String> descriptions(List<Remedy> steps) {
        return steps.stream().map(Remedy::description).collect(Collectors.toSet());
    }

    /** The fields that a remedy sets, also inside a parent that it adds. Appending to a list overwrites nothing. */
    private static List<String> fields(Remedy remedy) {
        return remedy.patch().stream()
                .filter(operation ->
                        !operation.op().equals("remove") && !operation.path().endsWith("/-"))
                .flatMap(operation -> fields(operation.path(), operation.value()))
                .toList();
    }

    private static Stream<String> fields(String path, @Nullable Object value) {
        return value instanceof Map<?, ?> map
                ? map.entrySet().stream()
                        .flatMap(entry ->
                                fields(path + PatchOperation.step(entry.getKey().toString()), entry.getValue()))
                : Stream.of(path);
    }
}
