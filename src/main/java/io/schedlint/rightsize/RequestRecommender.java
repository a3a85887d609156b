package io.schedlint.rightsize;

import io.schedlint.capacity.Usage;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Scaler;
import io.schedlint.model.workload.Workload;
import io.schedlint.whatif.PendingWorkloads;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares each workload's requests with its usage, and suggests smaller requests. */
final class RequestRecommender {
    private static final long MEBI = 1 << 20;

    /** Amounts are in the scheduler's units: millicores and bytes. */
    private record Rule(int percent, long grain, long least, long leastSaving) {
        long request(long used) {
            long wanted = Math.max(least, Saturating.multiply(used, percent) / 100);
            return (wanted + grain - 1) / grain * grain;
        }

        /** A cut of less than a third is not worth a restart. */
        boolean isWorthIt(long requested, long suggested) {
            return requested - suggested >= Math.max(leastSaving, requested / 3);
        }
    }

    private static final Map<String, Rule> FROM_HISTORY = Map.of(
            Resources.CPU, new Rule(115, 10, 10, 50), Resources.MEMORY, new Rule(115, MEBI, 32 * MEBI, 64 * MEBI));

    /** Memory is not lowered: one sample says nothing about the peak, and a pod that outgrows its memory is killed. */
    private static final Map<String, Rule> FROM_ONE_SAMPLE = Map.of(Resources.CPU, new Rule(300, 10, 50, 50));

    private final UsageReadings readings;
    private final ClusterView view;
    private final Map<String, Rule> rules;
    private final List<Suggestion> suggestions = new ArrayList<>();
    private final Set<Rightsizing.LeftAlone> leftAlone = new LinkedHashSet<>();

    RequestRecommender(UsageReadings readings) {
        this.readings = readings;
        view = readings.view();
        rules = readings.isOneSample() ? FROM_ONE_SAMPLE : FROM_HISTORY;
        new TopLevelWorkloads(view).forEach(topLevel -> topLevel.parts().forEach(part -> size(topLevel.name(), part)));
        Map<String, Double> total = new HashMap<>();
        view.nodes()
                .list()
                .forEach(node -> Suggestion.RESOURCES.forEach(resource ->
                        total.merge(resource, (double) node.allocatable().count(resource), Double::sum)));
        suggestions.sort(Comparator.comparingDouble((Suggestion suggestion) -> -total.entrySet().stream()
                        .mapToDouble(all -> suggestion.freed().count(all.getKey()) / Math.max(1, all.getValue()))
                        .sum())
                .thenComparing(Suggestion::name));
    }

    /** Sorted by how much they free, as a share of the cluster's cpu plus a share of its memory, largest first. */
    List<Suggestion> suggestions() {
        return suggestions;
    }

    List<Rightsizing.LeftAlone> leftAlone() {
        return leftAlone.stream()
                .sorted(Comparator.comparing(Rightsizing.LeftAlone::name))
                .toList();
    }

    private void size(WorkloadName name, Workload part) {
        List<Pod> pods = TopLevelWorkload.of(part).pods(view).stream()
                .filter(Pod::isPlaced)
                .toList();
        if (pods.isEmpty()) {
            return;
        }
        // Admission fills in the requests that limits and LimitRanges imply.
        Sizing sizing =
                PendingWorkloads.admit(view, part, pods.get(0)).pod().spec().sizing();
        Sizing written = part.template().spec().sizing();
        List<Suggestion.Change> changes = new ArrayList<>();
        for (Container container : sizing.allContainers()) {
            String pointer = pointer(written, container);
            UsageReadings.Reading reading = readings.containers().get(new UsageReadings.Key(name, container.name()));
            if (pointer != null && reading != null) {
                changes.add(change(name, part, container, part.source().spec() + pointer, reading));
            } else if (pointer != null && Suggestion.RESOURCES.stream().anyMatch(container.requests()::has)) {
                leftAlone.add(new Rightsizing.LeftAlone(name, "container " + container.name() + " was not measured"));
            }
        }
        Suggestion draft = new Suggestion(part, pods.size(), changes, Resources.NONE);
        if (changes.stream().allMatch(change -> change.lowered().isEmpty())) {
            return;
        }
        Resources freed = pods.stream().map(pod -> draft.freedFrom(pod.spec())).reduce(Resources.NONE, Resources::plus);
        String reason =
                draft.fix().patch().isEmpty() ? "its operator sets its requests" : obstacle(part, sizing, pods, freed);
        if (reason == null) {
            suggestions.add(new Suggestion(
                    part, pods.size(), changes, amounts(freed.count(Resources.CPU), freed.count(Resources.MEMORY))));
        } else {
            leftAlone.add(new Rightsizing.LeftAlone(name, reason));
        }
    }

    private static @Nullable String obstacle(Workload part, Sizing sizing, List<Pod> pods, Resources freed) {
        Owner owner = part.owner();
        if (owner != null) {
            return owner.kind() + " " + owner.name() + " sets its requests";
        }
        if (sizing.hasPodLevelResources()) {
            return "its requests are set for the pod as a whole";
        }
        Revision revision = part.template().revision();
        if (pods.stream()
                .anyMatch(pod -> revision.made(pod)
                        && !pod.spec().looksMadeFrom(part.template().spec()))) {
            return "its pods differ from its template, for example because of a rollout or a VerticalPodAutoscaler";
        }
        return Suggestion.RESOURCES.stream()
                        .allMatch(resource -> freed.get(resource).isZero())
                ? "an init container requests as much anyway"
                : null;
    }

    private Suggestion.Change change(
            WorkloadName name, Workload part, Container container, String pointer, UsageReadings.Reading reading) {
        Resources used = amounts(reading.cpu(), reading.memory());
        Resources requested = Resources.NONE;
        Resources suggested = Resources.NONE;
        for (String resource : Suggestion.RESOURCES) {
            Quantity now = container.requests().get(resource);
            Quantity next = now;
            Rule rule = rules.get(resource);
            long least =
                    rule == null ? 0 : Math.max(rule.request(used.count(resource)), floor(part, container, resource));
            if (rule != null && rule.isWorthIt(container.requests().count(resource), least)) {
                String reason = reasonToKeep(part, resource, reading);
                if (reason == null) {
                    next = Usage.quantity(resource, least);
                } else {
                    leftAlone.add(new Rightsizing.LeftAlone(name, reason));
                }
            }
            requested = requested.with(resource, now);
            suggested = suggested.with(resource, next);
        }
        return new Suggestion.Change(container.name(), pointer, requested, used, suggested, reading.covered());
    }

    /** An autoscaler compares usage with the request, so a smaller request would only bring more replicas. */
    private @Nullable String reasonToKeep(Workload part, String resource, UsageReadings.Reading reading) {
        for (Kind kind : Scaler.KINDS) {
            for (Scaler scaler : view.list(kind, part.namespace(), Scaler.class)) {
                if (scaler.target().equals(part.key()) && scaler.resources().contains(resource)) {
                    return scaler + " scales on its " + resource;
                }
            }
        }
        if (KindSchemas.of(part.kind()).hasScale() && view.unreadable().contains(Kind.POD_AUTOSCALER)) {
            return "schedlint could not read whether an autoscaler scales on its usage";
        }
        if (reading.isEnough()) {
            return null;
        }
        return readings.isOneSample()
                ? "none of its pods was ready"
                : "it has less than " + UsageHistory.ENOUGH.toHours() + " hours of history";
    }

    /** The smallest request that the namespace's LimitRanges allow. Limits of type Pod apply to each container. */
    private long floor(Workload part, Container container, String resource) {
        long floor = 0;
        for (LimitRange range : view.list(Kind.LIMIT_RANGE, part.namespace(), LimitRange.class)) {
            for (LimitRange.Item item : range.items()) {
                long ratio = item.maxRatio().get(resource).millis();
                long byRatio =
                        ratio == 0 ? 0 : (long) Math.ceil(container.limits().count(resource) * 1000.0 / ratio);
                floor = Math.max(floor, Math.max(item.min().count(resource), byRatio));
            }
        }
        return floor;
    }

    /** The container's JSON pointer in the pod spec; null if the template lacks it, or it is a plain init container. */
    private static @Nullable String pointer(Sizing written, Container container) {
        int index = written.containers().stream().map(Container::name).toList().indexOf(container.name());
        int init =
                written.initContainers().stream().map(Container::name).toList().indexOf(container.name());
        return index >= 0
                ? "/containers/" + index
                : init >= 0 && container.sidecar() ? "/initContainers/" + init : null;
    }

    /** Converts millicores and bytes. */
    static Resources amounts(long cpu, long memory) {
        return Resources.of(Map.of(
                Resources.CPU,
                Usage.quantity(Resources.CPU, cpu),
                Resources.MEMORY,
                Usage.quantity(Resources.MEMORY, memory)));
    }
}
