package io.schedlint.advice.queue;

import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.engine.QueueOutcome;
import io.schedlint.engine.kinds.QueueIntegration;
import io.schedlint.engine.queue.QueueDecision;
import io.schedlint.engine.queue.QueueObstacle;
import io.schedlint.model.Quantity;
import io.schedlint.model.queue.QueuedWorkload;
import io.schedlint.model.queue.ResourceFlavor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Says, with the arithmetic, why each flavor of a ClusterQueue does not take a workload. */
final class FlavorText {
    private final Evidence evidence;
    private final QueueOutcome outcome;
    private final String queue;

    FlavorText(Evidence evidence, QueueOutcome outcome, String queue) {
        this.evidence = evidence;
        this.outcome = outcome;
        this.queue = queue;
    }

    String of(List<QueueObstacle> obstacles) {
        Map<String, List<QueueObstacle.TooLittleQuota>> byRequest = new LinkedHashMap<>();
        List<String> others = new ArrayList<>();
        for (QueueObstacle obstacle : obstacles) {
            if (obstacle instanceof QueueObstacle.TooLittleQuota lacking) {
                String request = amount(lacking, lacking.needed()) + " "
                        + lacking.quota().resource();
                byRequest.computeIfAbsent(request, unused -> new ArrayList<>()).add(lacking);
            } else {
                others.add(obstacle instanceof QueueObstacle.TooLittleRoom room ? of(room) : ofMismatch(obstacle));
            }
        }
        List<String> clauses = new ArrayList<>();
        byRequest.forEach((request, flavors) -> clauses.add("%s for %s, but %s has %s"
                .formatted(
                        subject(),
                        request,
                        queue,
                        Prose.list(flavors.stream().map(this::of).toList()))));
        clauses.addAll(others);
        int left = clauses.size() - Prose.MOST_LISTED - 1;
        return left <= 0
                ? String.join("; ", clauses)
                : String.join("; ", clauses.subList(0, Prose.MOST_LISTED + 1)) + "; and "
                        + Prose.count(left, "more reason");
    }

    private String subject() {
        if (outcome.membership().unit() == QueueIntegration.Unit.EACH_POD) {
            return outcome.decision().state() == QueueDecision.State.NEVER ? "its new pods ask" : "its next pod asks";
        }
        return evidence.workload().queueRequest().minCount() == null ? "it asks" : "even at its minimum size it asks";
    }

    private String of(QueueObstacle.TooLittleQuota lacking) {
        String flavor = lacking.quota().flavor();
        String nominal = amount(lacking, lacking.nominal());
        if (outcome.decision().state() != QueueDecision.State.NEVER) {
            return "%s free in flavor %s (%s)"
                    .formatted(amount(lacking, lacking.available()), flavor, holders(lacking));
        }
        Quantity borrowed = lacking.available().plus(lacking.used()).minus(lacking.nominal());
        return nominal + " in flavor " + flavor
                + (borrowed.isZero() ? "" : " and may borrow " + amount(lacking, borrowed))
                + (lacking.used().isZero()
                        ? ""
                        : ", of which the workload's running pods hold " + amount(lacking, lacking.used()));
    }

    /** Says what holds the quota, with the names of only this namespace's workloads. */
    private String holders(QueueObstacle.TooLittleQuota lacking) {
        String nominal = amount(lacking, lacking.nominal());
        if (lacking.used().isZero()) {
            return "its own quota is " + nominal + ", and other queues of its cohort use the rest";
        }
        List<QueuedWorkload> holders =
                evidence
                        .view()
                        .queues()
                        .holdingQuotaOf(
                                Objects.requireNonNull(outcome.decision().queue()))
                        .stream()
                        .filter(holder -> holder.usage().containsKey(lacking.quota()))
                        .toList();
        List<String> names = holders.stream()
                .filter(holder ->
                        holder.key().namespace().equals(evidence.workload().namespace()))
                .sorted(Comparator.comparing(
                        (QueuedWorkload holder) -> -holder.usage().getOrDefault(lacking.quota(), 0L)))
                .map(QueuedWorkload::owner)
                .filter(Objects::nonNull)
                .map(owner -> owner.kind() + " " + owner.name())
                .limit(Prose.MOST_LISTED)
                .collect(Collectors.toCollection(ArrayList::new));
        if (names.size() < holders.size()) {
            names.add(Prose.count(holders.size() - names.size(), "other workload"));
        }
        return "%s of its %s in use%s"
                .formatted(
                        amount(lacking, lacking.used()),
                        nominal,
                        names.isEmpty() ? "" : " by " + String.join(", ", names));
    }

    private static String amount(QueueObstacle.TooLittleQuota lacking, Quantity amount) {
        return Prose.sum(lacking.quota().resource(), amount);
    }

    private static String of(QueueObstacle.TooLittleRoom room) {
        String flavor = "flavor " + room.flavor().name();
        return switch (room.limit()) {
            case NO_NODES -> "no ready node has the labels of " + flavor + " (" + labels(room.flavor()) + ")";
            case LABEL ->
                "the nodes of %s lack the label %s, which its topology needs".formatted(flavor, room.subject());
            case TAINT ->
                "the nodes of %s have the taint %s, which the pods do not tolerate".formatted(flavor, room.subject());
            case SELECTOR -> "the pods select none of the nodes of " + flavor;
            case RESOURCE ->
                room.level().isEmpty()
                        ? "all %d pods must fit at once, but the nodes of %s have enough %s for only %d"
                                .formatted(room.needed(), flavor, room.subject(), room.fitting())
                        : "all %1$d pods must fit in one %2$s, but no %2$s of %3$s has enough %4$s for more than %5$d"
                                .formatted(room.needed(), room.level(), flavor, room.subject(), room.fitting());
        };
    }

    private static String ofMismatch(QueueObstacle obstacle) {
        if (obstacle instanceof QueueObstacle.FlavorTainted tainted) {
            return "flavor %s has the taint %s, which the pods do not tolerate"
                    .formatted(tainted.flavor().name(), tainted.taint());
        }
        if (obstacle instanceof QueueObstacle.FlavorNotSelected other) {
            return "flavor %s is for nodes with %s, which the pods do not select"
                    .formatted(other.flavor().name(), labels(other.flavor()));
        }
        QueueObstacle.FlavorTopologyDiffers differs = (QueueObstacle.FlavorTopologyDiffers) obstacle;
        String flavor = "flavor " + differs.flavor().name();
        if (differs.level() == null) {
            return flavor + " is only for pods that ask for a topology";
        }
        return differs.flavor().topology().isEmpty()
                ? flavor + " has no topology"
                : "the topology of " + flavor + " has no level " + differs.level();
    }

    private static String labels(ResourceFlavor flavor) {
        return new TreeMap<>(flavor.nodeLabels())
                .entrySet().stream().map(Object::toString).collect(Collectors.joining(","));
    }
}
