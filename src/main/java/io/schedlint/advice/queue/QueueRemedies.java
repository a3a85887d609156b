package io.schedlint.advice.queue;

import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.engine.QueueOutcome;
import io.schedlint.engine.kinds.QueueIntegration;
import io.schedlint.engine.queue.QueueDecision;
import io.schedlint.engine.queue.QueueObstacle;
import io.schedlint.model.NearMiss;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Container;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.LocalQueue;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.workload.PatchBuilder;
import io.schedlint.model.workload.PatchOperation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Suggests changes for a workload that Kueue holds. The engine tries each before it is offered. */
final class QueueRemedies {
    private static final int MOST_QUEUES = 5;

    private final Evidence evidence;
    private final QueueOutcome outcome;
    private final String label;

    QueueRemedies(Evidence evidence, QueueOutcome outcome) {
        this.evidence = evidence;
        this.outcome = outcome;
        label = outcome.membership().pointer();
    }

    /** @param meant the name that was probably meant; null if none is close */
    void rename(Remedies fix, ObjectKey missing, @Nullable String meant) {
        boolean isQueue = missing.kind().equals(Kueue.LOCAL_QUEUE);
        String pointer = isQueue
                ? label
                : label.substring(0, label.lastIndexOf('/')) + PatchOperation.step(Kueue.PRIORITY_LABEL);
        if (meant != null) {
            fix.repair(
                    "use the %s %s".formatted(isQueue ? "queue" : "priority class", meant),
                    fix.patch().set(pointer, meant));
        } else if (isQueue) {
            otherQueues(fix);
        } else {
            fix.concede(
                    "remove the label " + Kueue.PRIORITY_LABEL,
                    "the workload gets the priority of its pods",
                    fix.patch().remove(pointer));
        }
    }

    void otherQueues(Remedies fix) {
        evidence.view().list(Kueue.LOCAL_QUEUE, evidence.workload().namespace(), LocalQueue.class).stream()
                .map(queue -> queue.key().name())
                .filter(name -> !name.equals(outcome.membership().queue()))
                .limit(MOST_QUEUES)
                .forEach(name -> fix.supply(
                        "submit the workload to the queue " + name,
                        "",
                        fix.patch().set(label, name)));
    }

    void leaveQueue(Remedies fix) {
        PatchBuilder patch = fix.patch().removeEntry(label);
        fix.concede("remove the label " + Kueue.QUEUE_LABEL, "the workload runs without Kueue", patch);
    }

    void dropRequest(Remedies fix, String resource) {
        PatchBuilder patch = fix.patch();
        List<Container> containers = evidence.written().sizing().containers();
        for (int index = 0; index < containers.size(); index++) {
            for (String side : List.of("requests", "limits")) {
                patch.remove(
                        evidence.field("containers/" + index + "/resources/" + side) + PatchOperation.step(resource));
            }
        }
        // A pod without its devices would run, and be of no use.
        if (!Resources.isDevice(resource)) {
            fix.concede("remove the request for " + resource, "none is reserved for the pods", patch);
        }
    }

    void start(Remedies fix, ObjectKey stopped) {
        fix.store("set the stopPolicy of %s %s to None".formatted(stopped.kind().title(), stopped.name()), view -> {
            LocalQueue local = view.find(stopped, LocalQueue.class);
            return local != null
                    ? new LocalQueue(stopped, local.clusterQueue(), false)
                    : Objects.requireNonNull(view.find(stopped, ClusterQueue.class))
                            .started();
        });
    }

    /** Makes the pods select a flavor that Kueue would not choose by itself. */
    void otherFlavors(Remedies fix) {
        List<ResourceFlavor> given = outcome.decision().granted().stream()
                .flatMap(grant -> grant.flavors().stream())
                .toList();
        Objects.requireNonNullElse(outcome.decision().possible(), List.<QueueDecision.Grant>of()).stream()
                .flatMap(grant -> grant.flavors().stream())
                .filter(flavor -> !given.contains(flavor))
                .distinct()
                .forEach(flavor -> fix.supply(
                        "select the nodes of flavor " + flavor.name(),
                        "Kueue skips the other flavors",
                        selecting(fix, flavor.nodeLabels())));
    }

    /** Corrects a misspelt value among the labels of the flavors that the pods get. */
    void correctFlavors(Remedies fix) {
        for (ResourceFlavor flavor : Objects.requireNonNull(outcome.pods())
                .submission()
                .workload()
                .queueRequest()
                .givenFlavors()) {
            new TreeMap<>(flavor.nodeLabels()).forEach((key, value) -> {
                String meant =
                        NearMiss.misspelt(value, evidence.nodes().label(key).values());
                if (meant != null && !meant.equals(value)) {
                    Map<String, String> labels = new HashMap<>(flavor.nodeLabels());
                    labels.put(key, meant);
                    fix.store(
                            "change %1$s=%2$s to %1$s=%3$s in ResourceFlavor %4$s"
                                    .formatted(key, value, meant, flavor.name()),
                            view -> new ResourceFlavor(
                                    flavor.key(),
                                    labels,
                                    flavor.nodeTaints(),
                                    flavor.tolerations(),
                                    flavor.topology()));
                }
            });
        }
    }

    void ofFlavors(Remedies fix, List<QueueObstacle> obstacles) {
        obstacles.forEach(obstacle -> ofFlavor(fix, obstacle));
        otherQueues(fix);
        fewerPods(fix, obstacles);
    }

    private void ofFlavor(Remedies fix, QueueObstacle obstacle) {
        if (obstacle instanceof QueueObstacle.FlavorTainted tainted) {
            Taint taint = tainted.taint();
            Map<String, Object> toleration = PatchBuilder.fields(
                    "key",
                    taint.key(),
                    "operator",
                    taint.value().isEmpty() ? "Exists" : "Equal",
                    "value",
                    taint.value(),
                    "effect",
                    taint.effect());
            fix.supply(
                    "tolerate " + taint,
                    "the pods may use flavor " + tainted.flavor().name(),
                    fix.patch().append(evidence.field("tolerations"), toleration));
        } else if (obstacle instanceof QueueObstacle.FlavorNotSelected other) {
            reselect(fix, other.flavor());
        } else if (obstacle instanceof QueueObstacle.TooLittleRoom room
                && !room.level().isEmpty()) {
            String annotation = evidence.workload().source().template() + "/metadata/annotations/" + Kueue.GROUP
                    + "~1podset-%s-topology";
            fix.concede(
                    "prefer one " + room.level() + " instead of requiring it",
                    "the pods may be further apart",
                    fix.patch()
                            .set(annotation.formatted("preferred"), room.level())
                            .remove(annotation.formatted("required")));
        } else if (obstacle instanceof QueueObstacle.TooLittleQuota lacking) {
            raiseQuota(fix, lacking);
        }
    }

    private void reselect(Remedies fix, ResourceFlavor flavor) {
        Map<String, String> written = evidence.written().nodeRules().nodeSelector();
        Map<String, String> differing = new TreeMap<>(flavor.nodeLabels());
        differing
                .entrySet()
                .removeIf(entry ->
                        written.getOrDefault(entry.getKey(), entry.getValue()).equals(entry.getValue()));
        String action =
                "select " + differing.entrySet().stream().map(Object::toString).collect(Collectors.joining(","));
        boolean isTypo = differing.entrySet().stream()
                .allMatch(entry ->
                        NearMiss.misspelt(written.getOrDefault(entry.getKey(), ""), List.of(entry.getValue())) != null);
        if (isTypo) {
            fix.repair(action, selecting(fix, differing));
        } else {
            fix.concede(action, "the pods run on flavor " + flavor.name(), selecting(fix, differing));
        }
    }

    private PatchBuilder selecting(Remedies fix, Map<String, String> labels) {
        PatchBuilder patch = fix.patch();
        new TreeMap<>(labels)
                .forEach((key, value) -> patch.set(evidence.field("nodeSelector") + PatchOperation.step(key), value));
        return patch;
    }

    private void raiseQuota(Remedies fix, QueueObstacle.TooLittleQuota lacking) {
        ObjectKey key = Objects.requireNonNull(outcome.decision().queue()).key();
        boolean isForNextPod = outcome.membership().unit() == QueueIntegration.Unit.EACH_POD
                && outcome.decision().state() != QueueDecision.State.NEVER;
        Quantity needed = isForNextPod ? lacking.needed().times(outcome.wanted() - outcome.placed()) : lacking.needed();
        Quantity raised = lacking.nominal().plus(needed.minus(lacking.available()));
        String resource = lacking.quota().resource();
        fix.store(
                "raise the nominalQuota of %s on flavor %s in ClusterQueue %s to %s"
                        .formatted(resource, lacking.quota().flavor(), key.name(), Prose.amount(resource, raised)),
                view -> Objects.requireNonNull(view.find(key, ClusterQueue.class))
                        .withNominalQuota(lacking.quota(), raised));
    }

    private long podsTooMany(QueueObstacle.TooLittleQuota lacking, long asked) {
        // With several pod sets, the amount that is needed includes the others'.
        long requested = evidence.request().get(lacking.quota().resource()).millis();
        double perPod = evidence.workload().allPodSets().size() > 1 && requested > 0
                ? requested
                : (double) lacking.needed().millis() / asked;
        return (long) Math.ceil(lacking.needed().minus(lacking.available()).millis() / perPod);
    }

    /** Offers the count that the most generous flavor has quota or room for. */
    private void fewerPods(Remedies fix, List<QueueObstacle> obstacles) {
        Map<String, Long> byFlavor = new HashMap<>();
        long asked = Math.min(
                outcome.wanted(),
                Objects.requireNonNullElse(evidence.workload().queueRequest().minCount(), Integer.MAX_VALUE));
        for (QueueObstacle obstacle : obstacles) {
            if (obstacle instanceof QueueObstacle.TooLittleQuota lacking) {
                byFlavor.merge(lacking.quota().flavor(), asked - podsTooMany(lacking, asked), Math::min);
            } else if (obstacle instanceof QueueObstacle.TooLittleRoom room) {
                byFlavor.merge(room.flavor().name(), room.fitting(), Math::min);
            }
        }
        Stream<Long> counts = outcome.membership().unit() == QueueIntegration.Unit.EACH_POD
                ? Stream.of((long) outcome.placed())
                : byFlavor.values().stream();
        counts.filter(count -> count > 0
                        && count < outcome.wanted()
                        && !evidence.workload().source().count().isEmpty())
                .distinct()
                .sorted(Comparator.reverseOrder())
                .forEach(count -> fix.concede(
                        "run %s%s instead of %d"
                                .formatted(
                                        Prose.count(count, "pod"),
                                        evidence.kind().finishesPodByPod() ? " at a time" : "",
                                        outcome.wanted()),
                        "",
                        fix.patch().set(evidence.countField(), count.intValue())));
    }
}
