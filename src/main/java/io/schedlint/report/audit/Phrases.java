package io.schedlint.report.audit;

import io.schedlint.advice.text.Prose;
import io.schedlint.advice.text.UnreadableObjects;
import io.schedlint.audit.Audit;
import io.schedlint.audit.EnforcementPreview;
import io.schedlint.capacity.DeviceCapacity;
import io.schedlint.capacity.PoolCapacity;
import io.schedlint.capacity.QueueUsage;
import io.schedlint.capacity.Usage;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.result.Judgement;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import io.schedlint.workloads.WorkloadName;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The phrases that the terminal output, the HTML page and the warnings share. */
public final class Phrases {
    private static final int MOST_UNCERTAINTIES = 5;
    private static final List<String> BYTE_UNITS = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi");

    private static final int MOST_TAINTS = 4;
    private static final int MOST_POD_SIZES = 4;

    private Phrases() {}

    /** Such as "Pending for 3h" or "running, but stuck if restarted". */
    static String state(Fault fault, Instant now) {
        String age = fault.since() == null ? "" : " for " + age(fault.since(), now);
        return switch (fault.state()) {
            case PENDING -> "Pending" + age;
            case NOT_CREATED -> "pods not created" + age;
            case ROLLOUT_STUCK -> "rollout stuck" + age;
            case QUEUED -> "waiting its turn" + age;
            case CANNOT_COME_BACK ->
                fault.running() > 0 ? "running, but stuck if restarted" : "its next pods cannot start";
        };
    }

    /** The words that follow a number of workloads in this state. */
    static String afterCount(FaultState state) {
        return switch (state) {
            case PENDING -> "Pending";
            case NOT_CREATED -> "with pods not created";
            case ROLLOUT_STUCK -> "with a stuck rollout";
            case QUEUED -> "queued";
            case CANNOT_COME_BACK -> "stuck if restarted";
        };
    }

    /** Such as "1 of 3 pods". */
    public static String share(Judgement judgement) {
        return judgement.placed() + " of " + Prose.count(judgement.wanted(), "pod");
    }

    /** Formats an age, rounded as kubectl rounds it. */
    public static String age(Instant since, Instant now) {
        Duration age = since.isAfter(now) ? Duration.ZERO : Duration.between(since, now);
        if (age.toHours() >= 48) {
            return age.toDays() + "d";
        }
        if (age.toMinutes() >= 120) {
            return age.toHours() + "h";
        }
        return age.toSeconds() >= 120 ? age.toMinutes() + "m" : age.toSeconds() + "s";
    }

    public static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /** Keeps at least three digits and rounds down, so that a pod of the size shown does fit. */
    public static String amount(String resource, Quantity quantity) {
        BigDecimal number = BigDecimal.valueOf(quantity.millis(), 3);
        int unit = 0;
        BigDecimal step = BigDecimal.valueOf(1024);
        while (Resources.isBytes(resource) && number.compareTo(step) >= 0 && unit < BYTE_UNITS.size() - 1) {
            number = number.divide(step, number.compareTo(step.scaleByPowerOfTen(1)) < 0 ? 2 : 1, RoundingMode.DOWN);
            unit++;
        }
        return number.stripTrailingZeros().toPlainString() + BYTE_UNITS.get(unit);
    }

    public static String resource(Usage usage) {
        return usage.resource().equals(Resources.PODS) ? "pod slots" : usage.resource();
    }

    /** Such as "1.2 (30%)"; empty where it was not measured. */
    public static String used(Usage usage) {
        Quantity used = usage.used();
        return used == null ? "" : amount(usage.resource(), used) + " (" + usage.usedPercent() + "%)";
    }

    /** A sentence about the pods that have no usage metrics; empty if there are none. */
    public static String unmeasured(List<PoolCapacity> pools) {
        int pods = pools.stream().mapToInt(PoolCapacity::unmeasured).sum();
        return pods == 0 ? "" : "The usage of " + Prose.count(pods, "pod") + " is not known, so it is not counted.";
    }

    /** Such as "on 3 nodes; the most that one ResourceClaim could get now is 4". */
    public static String spread(DeviceCapacity devices) {
        return (devices.nodes() == 0 ? "" : "on " + Prose.count(devices.nodes(), "node") + "; ")
                + "the most that one ResourceClaim could get now is " + devices.mostFreeOnOneNode()
                + (devices.isExact()
                        ? ""
                        : "; the counts are approximate, because some devices are partitions, are shared or cannot be evaluated");
    }

    public static String pool(PoolCapacity pool) {
        return pool.name().isEmpty() ? "(no pool label)" : pool.name();
    }

    /** Such as "4 nodes, 1 unavailable, 1 tainted maintenance:NoSchedule". */
    static String size(PoolCapacity pool) {
        String closed = closedNodes(pool);
        return Prose.count(pool.nodes(), "node") + (closed.isEmpty() ? "" : ", " + closed);
    }

    /** Describes the nodes whose capacity does not count as free; empty if there are none. */
    public static String closedNodes(PoolCapacity pool) {
        List<String> parts = new ArrayList<>();
        if (pool.unavailable() > 0) {
            parts.add(pool.unavailable() + " unavailable");
        }
        pool.tainted().forEach(some -> parts.add(some.nodes() + " tainted " + some.taint()));
        return some(parts, MOST_TAINTS);
    }

    /** Such as "12 workloads in namespace shop on 4 nodes". */
    public static String scope(Audit audit) {
        return Prose.count(audit.workloads(), "workload")
                + (audit.namespace() == null ? "" : " in namespace " + audit.namespace()) + " on "
                + Prose.count(audit.nodes(), "node");
    }

    /** Why an audit without faults proves nothing; empty if it had something to judge. */
    public static String emptiness(Audit audit) {
        if (audit.nodes() > 0 && audit.workloads() > 0) {
            return "";
        }
        String lacking = audit.nodes() > 0 ? "workloads" : audit.workloads() > 0 ? "nodes" : "nodes and no workloads";
        return "There are no " + lacking + " here: check that this is the cluster or snapshot that you meant";
    }

    /** A sentence for each of the first few objects that limit what can be proved. */
    public static List<String> uncertainties(Audit audit) {
        List<String> sentences = new ArrayList<>();
        audit.autoscalerSigns().stream()
                .limit(MOST_UNCERTAINTIES)
                .forEach(sign -> sentences.add(
                        "A pod that fits no node is not reported as never, because %s shows that new nodes may come from %s"
                                .formatted(UnreadableObjects.name(sign.object()), sign.source())));
        audit.unreadableObjects().stream()
                .limit(MOST_UNCERTAINTIES)
                .forEach(object -> sentences.add("The audit was made without " + UnreadableObjects.describe(object)));
        int more = audit.autoscalerSigns().size() + audit.unreadableObjects().size() - sentences.size();
        if (more > 0) {
            sentences.add("The JSON report lists " + more + " more such objects");
        }
        return sentences;
    }

    /** The largest pods that fit, a line for each. Of many, it keeps the two extremes and the largest between them. */
    public static List<String> largestPods(PoolCapacity pool) {
        List<PoolCapacity.Gap> all = pool.largestPods();
        if (all.isEmpty()) {
            return List.of("none");
        }
        List<PoolCapacity.Gap> omitted = all.stream()
                .limit(all.size() - 1)
                .skip(1)
                .sorted(Comparator.comparingDouble(
                        gap -> -(double) gap.cpu().millis() * gap.memory().millis()))
                .skip(MOST_POD_SIZES - 2)
                .toList();
        List<String> lines = new ArrayList<>();
        all.stream()
                .filter(Predicate.not(Set.copyOf(omitted)::contains))
                .forEach(gap -> lines.add("%s%s cpu and %s on %s"
                        .formatted(
                                lines.isEmpty() ? "" : "or ",
                                amount(Resources.CPU, gap.cpu()),
                                amount(Resources.MEMORY, gap.memory()),
                                gap.node())));
        if (!omitted.isEmpty()) {
            lines.add("or " + Prose.count(omitted.size(), "other size") + ", which the JSON report lists");
        }
        if (!pool.taints().isEmpty()) {
            lines.add("if the pod tolerates " + some(pool.taints(), MOST_TAINTS));
        }
        return lines;
    }

    /** Such as "3 admitted, 12 pending, in cohort labs". */
    public static String queueState(QueueUsage queue) {
        return (queue.isStopped() ? "stopped, " : "") + queue.admitted() + " admitted, " + queue.pending() + " pending"
                + (queue.cohort().isEmpty() ? "" : ", in cohort " + queue.cohort());
    }

    public static String mode(EnforcementPreview namespace) {
        return namespace.exempt() ? "exempt" : namespace.mode().title();
    }

    public static String denied(List<WorkloadName> names, int most) {
        return names.isEmpty()
                ? "nothing"
                : some(
                        names.stream()
                                .map(name -> name.kind() + " " + name.name())
                                .toList(),
                        most);
    }

    /** Such as "a, b and 3 more". */
    public static String some(Collection<?> items, int most) {
        String shown = items.stream().limit(most).map(Object::toString).collect(Collectors.joining(", "));
        return items.size() > most ? shown + " and " + (items.size() - most) + " more" : shown;
    }
}
