package io.schedlint.advice;

import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.JointScaleUp;
import io.schedlint.engine.Submission;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Withdraws the promises of nodes that hold for each workload alone, but not for all of them at once. */
public final class SharedScaleUps {
    private final Set<ObjectKey> promised = new LinkedHashSet<>();
    private final Set<String> exhaustedPools = new HashSet<>();

    /**
     * @param submissions everything that is placed on the view, in order
     * @param scaleUps what each workload was promised by itself
     */
    public SharedScaleUps(
            ClusterView view,
            List<Submission> submissions,
            Map<ObjectKey, List<AddedNodes>> scaleUps,
            Duration budget) {
        scaleUps.forEach((key, nodes) -> {
            if (!nodes.isEmpty()) {
                promised.add(key);
            }
        });
        if (promised.size() < 2) {
            return;
        }
        try {
            Deadline deadline = Deadline.after(budget);
            for (ObjectKey key : deadline.bound(() -> JointScaleUp.of(view, submissions, deadline))
                    .leftOver()) {
                scaleUps.getOrDefault(key, List.of()).forEach(added -> exhaustedPools.add(added.title()));
            }
        } catch (Deadline.OutOfTime e) {
            // Each promise still holds for its workload alone.
        }
        promised.removeIf(key -> Objects.requireNonNull(scaleUps.get(key)).stream()
                .noneMatch(added -> exhaustedPools.contains(added.title())));
    }

    /** Timing decides whose pods are left over, so every workload that needs such a pool loses its promise. */
    public Judgement applyTo(Judgement judgement) {
        List<String> pools = judgement.scaleUp().stream()
                .map(AddedNodes::title)
                .filter(exhaustedPools::contains)
                .toList();
        return pools.isEmpty()
                ? judgement
                : judgement.withoutScaleUp(
                        tooFewNodes(pools, "for the " + promised.size() + " workloads that need them"));
    }

    static Finding tooFewNodes(List<String> pools, String forWhom) {
        return new Finding(
                Code.COMPETITION,
                Severity.WARNING,
                "",
                Prose.list(pools) + " cannot add enough nodes " + forWhom,
                "raise the pool's limit, or run fewer or smaller pods");
    }
}
