package io.schedlint.engine.rollout;

import io.schedlint.engine.placement.Simulation;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Strategy;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A Deployment's rolling update. With 3 replicas and the default 25%, the surge is 1 and none may be unavailable: one
 * new pod must fit beside all three old ones before any of them goes.
 */
public final class RollingUpdate {
    private final Simulation simulation;
    private final int wanted;

    public RollingUpdate(Simulation simulation, int wanted) {
        this.simulation = simulation;
        this.wanted = wanted;
    }

    public Progress run(int kept, List<Pod> outdated) {
        if (simulation.surelyTakes(Math.max(0, wanted - kept))) {
            return Progress.complete(wanted);
        }
        Strategy strategy = simulation.admitted().workload().strategy();
        long most = wanted + strategy.maxSurge().roundedUp(wanted);
        long fewestAvailable = wanted - strategy.unavailable(wanted);
        Deque<Pod> old = outdated.stream()
                .sorted(Comparator.comparing(Pod::isPlaced).thenComparing(Pod::ready))
                .collect(Collectors.toCollection(ArrayDeque::new));
        long created = kept;
        long placed = kept;
        long steps = -1;
        while (steps < created + placed - old.size() + outdated.size()) {
            steps = created + placed - old.size() + outdated.size();
            // Those that are not ready go first, so the count of the others is what the floor is held against.
            while (!old.isEmpty() && old.size() + placed > fewestAvailable) {
                simulation.release(old.removeFirst());
            }
            created += simulation.create(Math.max(0, Math.min(wanted, most - old.size()) - created));
            placed += simulation.place(created - placed);
        }
        boolean hadChoices = placed > kept || old.size() < outdated.size();
        return Progress.of(
                wanted, placed, placed < created ? simulation.chain().tally() : null, old.size(), hadChoices);
    }
}
