package io.schedlint.engine.queue;

import io.schedlint.model.Effort;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.QueuePolicies;
import io.schedlint.model.queue.QueuedWorkload;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.queue.ResourceGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses flavors for a workload's pod sets as Kueue's scheduler does: in order, and without going back. */
final class FlavorAssigner {
    /** Beyond this many combinations of flavors, nothing is proved about them. */
    private static final int MOST_COMBINATIONS = 64;

    private record Option(Assignment assignment, ResourceFlavor flavor, boolean preempts, boolean borrows) {}

    private final QueueState state;
    private final FlavorRules rules;
    private final @Nullable QueuePreemption preemption;
    private final List<QueueObstacle> obstacles = new ArrayList<>();

    /** @param preemption null if nothing may be preempted */
    FlavorAssigner(QueueState state, @Nullable QueuePreemption preemption) {
        this.state = state;
        this.preemption = preemption;
        rules = new FlavorRules(state.view, state.queue);
    }

    /** Why the last assignment failed. */
    List<QueueObstacle> obstacles() {
        return List.copyOf(obstacles);
    }

    /** Takes the quota and the room for the pod sets. Returns null if they do not all fit. */
    @Nullable
    Assignment admit(List<PodSetRequest> sets) {
        obstacles.clear();
        obstacles.addAll(notCovered(sets));
        Assignment assignment = Assignment.empty(sets.size());
        for (int index = 0; index < sets.size() && (index == 0 || obstacles.isEmpty()); index++) {
            // The other groups are tried even after one has failed, so that every cause is reported.
            for (ResourceGroup group : state.queue.resourceGroups()) {
                if (sets.get(index).needs(group)) {
                    assignment = choose(assignment, index, sets.get(index), group);
                }
            }
        }
        if (!obstacles.isEmpty()) {
            return null;
        }
        state.ledger.change(state.queue, assignment.usage(), 1);
        return assignment;
    }

    private List<QueueObstacle> notCovered(List<PodSetRequest> sets) {
        return sets.stream()
                .filter(set -> set.count() > 0)
                .flatMap(set -> set.perPod().names().stream())
                .distinct()
                .filter(resource -> !state.queue.covers(resource))
                .<QueueObstacle>map(QueueObstacle.NotCovered::new)
                .toList();
    }

    /** If no flavor of the group will do, it records why and returns the earlier assignment. */
    private Assignment choose(Assignment earlier, int index, PodSetRequest set, ResourceGroup group) {
        QueuePolicies policies = state.queue.policies();
        Comparator<Option> preference = policies.prefersPreemption()
                ? Comparator.comparing(Option::borrows).thenComparing(Option::preempts)
                : Comparator.comparing(Option::preempts).thenComparing(Option::borrows);
        int known = obstacles.size();
        Option best = null;
        for (ResourceGroup.FlavorQuota quota : group.flavors()) {
            Option option = option(earlier, index, set, group, rules.flavor(quota.name()));
            if (option != null
                    && (!option.preempts() || policies.stopsAtPreemption())
                    && (!option.borrows() || policies.stopsAtBorrowing())) {
                best = option;
                break;
            }
            if (option != null && (best == null || preference.compare(option, best) < 0)) {
                best = option;
            }
        }
        if (best == null) {
            return earlier;
        }
        obstacles.subList(known, obstacles.size()).clear();
        best.assignment().victims().stream()
                .filter(victim -> !state.isReleased(victim))
                .forEach(state::release);
        if (state.room != null && !best.flavor().topology().isEmpty()) {
            state.room.take(set, best.flavor());
        }
        return best.assignment();
    }

    /** Returns null, and records why, if the pod set cannot have the flavor. */
    private @Nullable Option option(
            Assignment earlier, int index, PodSetRequest set, ResourceGroup group, ResourceFlavor flavor) {
        Effort.spend(16);
        QueueObstacle mismatch = rules.obstacle(set, flavor);
        if (mismatch != null) {
            obstacles.add(mismatch);
            return null;
        }
        Map<FlavorResource, Long> total = set.addedTo(earlier.usage(), group, flavor.name());
        Map<FlavorResource, Long> ofFlavor = new LinkedHashMap<>(total);
        ofFlavor.keySet().removeIf(quota -> !quota.flavor().equals(flavor.name()));
        List<QueueObstacle> lacking = tooLittleQuota(ofFlavor);
        if (lacking.isEmpty()) {
            lacking =
                    Stream.<QueueObstacle>ofNullable(tooLittleRoom(set, flavor)).toList();
        }
        List<QueuedWorkload> victims = lacking.isEmpty()
                ? List.of()
                : preemption == null ? null : preemption.victims(ofFlavor, () -> tooLittleRoom(set, flavor) == null);
        if (victims == null) {
            obstacles.addAll(lacking);
            return null;
        }
        victims.forEach(state::release);
        boolean borrows = state.ledger.borrows(state.queue, ofFlavor);
        victims.forEach(state::restore);
        List<QueuedWorkload> all =
                Stream.concat(earlier.victims().stream(), victims.stream()).toList();
        return new Option(earlier.with(index, flavor, total, all), flavor, !victims.isEmpty(), borrows);
    }

    private List<QueueObstacle> tooLittleQuota(Map<FlavorResource, Long> usage) {
        List<QueueObstacle> lacking = new ArrayList<>();
        usage.forEach((quota, needed) -> {
            long available = state.ledger.available(state.queue, quota);
            LongFunction<Quantity> quantity =
                    amount -> new Quantity(Math.max(0, amount), Resources.isBytes(quota.resource()));
            if (needed > available) {
                lacking.add(new QueueObstacle.TooLittleQuota(
                        quota,
                        quantity.apply(needed),
                        state.queue.nominal(quota),
                        quantity.apply(available),
                        quantity.apply(state.ledger.used(state.queue, quota))));
            }
        });
        return lacking;
    }

    private @Nullable QueueObstacle tooLittleRoom(PodSetRequest set, ResourceFlavor flavor) {
        return state.room == null || flavor.topology().isEmpty() ? null : state.room.obstacle(set, flavor);
    }

    /**
     * Every assignment that fits, since Kueue may choose any of them when the other flavors are in use. It takes nothing.
     *
     * @return null if there are too many to list
     */
    @Nullable
    List<Assignment> everyAssignment(List<PodSetRequest> sets) {
        List<Assignment> found = notCovered(sets).isEmpty() ? List.of(Assignment.empty(sets.size())) : List.of();
        for (int index = 0; index < sets.size(); index++) {
            for (ResourceGroup group : state.queue.resourceGroups()) {
                found = sets.get(index).needs(group) ? extended(found, index, sets.get(index), group) : found;
                if (found.size() > MOST_COMBINATIONS) {
                    return null;
                }
            }
        }
        return found;
    }

    private List<Assignment> extended(List<Assignment> assignments, int index, PodSetRequest set, ResourceGroup group) {
        return assignments.stream()
                .flatMap(earlier -> group.flavors().stream()
                        .map(quota -> option(earlier, index, set, group, rules.flavor(quota.name()))))
                .filter(Objects::nonNull)
                .map(Option::assignment)
                .toList();
    }
}
