package io.schedlint.engine.queue;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.queue.QueueDecision.Grant;
import io.schedlint.engine.queue.QueueDecision.State;
import io.schedlint.model.Effort;
import io.schedlint.model.Lazy;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Saturating;
import io.schedlint.model.queue.AdmissionCheck;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.KueueConfiguration;
import io.schedlint.model.queue.LocalQueue;
import io.schedlint.model.queue.QueuedWorkload;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what an active ClusterQueue gives a pod set now, and what it could give with no other workload in it. */
final class QuotaAdmission {
    /** What one run of Kueue's scheduler admitted, and why not more. */
    private record Run(
            List<Assignment> assignments,
            List<PodSetRequest> sets,
            List<QueueObstacle> obstacles,
            boolean isComplete) {}

    private final ClusterView view;
    private final Workload workload;
    private final QueueMembership membership;
    private final ClusterQueue queue;
    private final @Nullable Integer classPriority;
    private final int wanted;
    private final OwnWorkloads own;
    /** The place of the judged pod set among those that are admitted together. */
    private final int index;

    QuotaAdmission(
            ClusterView view,
            Workload workload,
            QueueMembership membership,
            ClusterQueue queue,
            @Nullable Integer classPriority,
            int wanted,
            OwnWorkloads own) {
        this.view = view;
        this.workload = workload;
        this.membership = membership;
        this.queue = queue;
        this.classPriority = classPriority;
        this.wanted = wanted;
        this.own = own;
        index = own.isWhole()
                ? workload.allPodSets().stream()
                        .map(set -> set.source().name())
                        .toList()
                        .indexOf(workload.source().name())
                : 0;
    }

    /** A promise must hold for the largest plausible charge, and anything worse for the smallest. */
    QueueDecision decide() {
        List<PodSetRequest> largest = requests(false);
        QueueDecision strict = decide(largest);
        List<PodSetRequest> smallest = strict.state() == State.ADMITTED ? largest : requests(true);
        if (smallest.equals(largest)) {
            return strict;
        }
        QueueDecision lenient = decide(smallest);
        return lenient.state() == State.ADMITTED
                ? QueueDecision.of(State.UNKNOWN, queue, strict.obstacles())
                        .with(State.UNKNOWN, List.of(new QueueObstacle.ChargeUnknown()))
                : lenient;
    }

    private List<PodSetRequest> requests(boolean isLenient) {
        List<PodSet> sets = own.isWhole() ? workload.allPodSets() : workload.podSets();
        return IntStream.range(0, sets.size())
                .mapToObj(each -> each == index
                        ? PodSetRequest.of(
                                view,
                                workload,
                                own.isWhole() ? wanted : wanted - own.running(),
                                membership,
                                queue,
                                isLenient)
                        : PodSetRequest.of(
                                view,
                                workload.with(List.of(sets.get(each)), null),
                                Objects.requireNonNullElse(sets.get(each).replicas(), 1),
                                membership,
                                queue,
                                isLenient))
                .toList();
    }

    private QueueDecision decide(List<PodSetRequest> sets) {
        // Nodes may be added, so only a cluster that cannot grow proves that a topology is too small.
        boolean isFixed = view.pools().isEmpty()
                && view.autoscalerSigns().isEmpty()
                && view.nodes().size() > 0
                && !provisionsNodes();
        List<PodSetRequest> smallest = withCount(sets, own.isWhole() ? minCount() : 1);
        List<Assignment> every = new FlavorAssigner(idle(isFixed), null).everyAssignment(smallest);
        List<Grant> possible = every == null
                ? null
                : every.stream()
                        .map(each -> new Grant(each.flavors().get(index), mostPods(each)))
                        .distinct()
                        .toList();
        boolean isCertain = membership.configuration() != null || isEveryResourceCharged(sets);
        if (own.runsInFull(wanted)) {
            return new QueueDecision(
                    State.ADMITTED,
                    queue,
                    List.of(),
                    own.granted(view, workload, wanted),
                    possible,
                    QueueDecision.Effects.NONE,
                    0,
                    isCertain);
        }
        int priority = classPriority != null
                ? classPriority
                : sets.get(0).pod().spec().priority().rank();
        Lazy<Integer> ahead = new Lazy<>(() -> ahead(priority));
        boolean isBlocked = queue.policies().isStrictFifo() && ahead.get() > 0;
        Run now = isBlocked
                ? new Run(List.of(), sets, List.of(new QueueObstacle.StrictOrder()), false)
                : run(sets, this::today, priority);
        if (now.isComplete()) {
            return new QueueDecision(
                    State.ADMITTED, queue, List.of(), granted(now), possible, effects(now, priority), 0, isCertain);
        }
        int useful = WorkloadKinds.of(workload).usefulMinimum(wanted) - own.running();
        Run proof = own.isWhole() || (every != null && every.isEmpty())
                ? run(own.isWhole() ? smallest : sets, () -> idle(isFixed), priority)
                : run(sets, () -> idle(false), priority);
        boolean isNever = own.isWhole()
                ? every != null && every.isEmpty()
                : proof.assignments().size() < useful;
        if (isNever) {
            List<QueueObstacle> obstacles = own.isWhole() ? proof.obstacles() : obstaclesToAll(sets, idle(isFixed));
            return new QueueDecision(
                    State.NEVER, queue, obstacles, granted(now), List.of(), QueueDecision.Effects.NONE, 0, isCertain);
        }
        // A Job's pods take turns with each other too.
        Run alone = run(
                own.isWhole() ? smallest : withCount(sets, Math.max(1, useful)),
                () -> idle(!provisionsNodes()),
                priority);
        return new QueueDecision(
                alone.isComplete() ? State.WAITS_ITS_TURN : State.WAITS,
                queue,
                now.obstacles(),
                granted(now),
                possible,
                effects(now, priority),
                ahead.get(),
                isCertain);
    }

    private Run run(List<PodSetRequest> sets, Supplier<QueueState> start, int priority) {
        if (!own.isWhole()) {
            return podByPod(sets.get(0), assigner(start.get(), priority));
        }
        IntFunction<Run> attempt = count -> {
            FlavorAssigner assigner = assigner(start.get(), priority);
            List<PodSetRequest> reduced = withCount(sets, count);
            Assignment assignment = assigner.admit(reduced);
            return new Run(Stream.ofNullable(assignment).toList(), reduced, assigner.obstacles(), assignment != null);
        };
        int tooMany = sets.get(index).count();
        Run best = attempt.apply(tooMany);
        if (best.isComplete() || minCount() >= tooMany) {
            return best;
        }
        // Partial admission: search for the largest count that fits.
        int enough = minCount();
        best = attempt.apply(enough);
        while (best.isComplete() && tooMany - enough > 1) {
            int middle = enough + (tooMany - enough) / 2;
            Run run = attempt.apply(middle);
            best = run.isComplete() ? run : best;
            enough = run.isComplete() ? middle : enough;
            tooMany = run.isComplete() ? tooMany : middle;
        }
        return best;
    }

    private static Run podByPod(PodSetRequest set, FlavorAssigner assigner) {
        List<PodSetRequest> one = List.of(set.withCount(1));
        List<Assignment> assignments = new ArrayList<>();
        while (assignments.size() < set.count()) {
            Effort.spend(16);
            Assignment assignment = assigner.admit(one);
            if (assignment == null) {
                return new Run(assignments, one, assigner.obstacles(), false);
            }
            assignments.add(assignment);
        }
        return new Run(assignments, one, List.of(), true);
    }

    /** For pods that are admitted one by one, the arithmetic is clearest for all of them together. */
    private static List<QueueObstacle> obstaclesToAll(List<PodSetRequest> sets, QueueState state) {
        FlavorAssigner assigner = new FlavorAssigner(state, null);
        assigner.admit(sets);
        return assigner.obstacles();
    }

    private FlavorAssigner assigner(QueueState state, int priority) {
        // Fair sharing chooses other victims, so no preemption is promised under it.
        KueueConfiguration configuration = membership.configuration();
        boolean preempts = !state.view.isIdle() && configuration != null && !configuration.hasFairSharing();
        return new FlavorAssigner(state, preempts ? new QueuePreemption(state, priority) : null);
    }

    private QueueState today() {
        QueueState state = new QueueState(view, queue, !provisionsNodes());
        own.replaced().forEach(state::release);
        return state;
    }

    private QueueState idle(boolean countsRoom) {
        QueueState state = new QueueState(view.idle(), queue, countsRoom);
        if (!own.isWhole() && !own.runsInFull(wanted)) {
            own.kept().forEach(state::restore);
        }
        return state;
    }

    private boolean provisionsNodes() {
        return queue.admissionChecks().stream()
                .map(rule -> view.find(ObjectKey.of(Kueue.ADMISSION_CHECK, rule.name()), AdmissionCheck.class))
                .anyMatch(check -> check != null && (check.provisionsNodes() || check.runsElsewhere()));
    }

    private int minCount() {
        return Math.min(
                wanted, Objects.requireNonNullElse(workload.queueRequest().minCount(), wanted));
    }

    private List<PodSetRequest> withCount(List<PodSetRequest> sets, int count) {
        List<PodSetRequest> changed = new ArrayList<>(sets);
        changed.set(index, sets.get(index).withCount(count));
        return changed;
    }

    /** The pods that an assignment is for or, where each pod is admitted by itself, how many the quota would allow. */
    private int mostPods(Assignment assignment) {
        if (own.isWhole()) {
            return minCount();
        }
        CohortLedger ledger = idle(false).ledger;
        return (int) assignment.usage().entrySet().stream()
                .mapToLong(need -> ledger.available(queue, need.getKey()) / need.getValue())
                .reduce(wanted - own.running(), Math::min);
    }

    /** A queue that holds quota for a resource shows that the Configuration does not exclude or replace it. */
    private boolean isEveryResourceCharged(List<PodSetRequest> sets) {
        return sets.stream()
                .flatMap(set -> set.perPod().names().stream())
                .allMatch(resource -> queue.flavorNames().stream()
                        .anyMatch(flavor -> queue.reserved(new FlavorResource(flavor, resource)) > 0));
    }

    private int ahead(int priority) {
        Instant created = own.replaced().stream()
                .filter(each -> each.reservation() == null)
                .map(QueuedWorkload::created)
                .min(Comparator.naturalOrder())
                .orElse(Instant.MAX);
        int ahead = 0;
        int pending = 0;
        for (LocalQueue local : view.queues().localQueues(queue)) {
            List<QueuedWorkload> workloads = view.queues().pendingIn(local);
            pending += workloads.size();
            if (!workloads.isEmpty()
                    && !local.isStopped()
                    && queue.selects(view.namespace(local.key().namespace()).labels())) {
                for (QueuedWorkload other : workloads) {
                    boolean isEarlier = other.priority() > priority
                            || (other.priority() == priority && other.created().isBefore(created));
                    ahead += other.isActive() && isEarlier ? 1 : 0;
                }
            }
        }
        // A file may hold the queues without their Workloads.
        return pending == 0 && view.count(Kueue.WORKLOAD) == 0 ? queue.pendingWorkloads() : ahead;
    }

    private List<Grant> granted(Run run) {
        Map<List<ResourceFlavor>, Integer> pods = new LinkedHashMap<>();
        run.assignments()
                .forEach(each -> pods.merge(
                        each.flavors().get(index), run.sets().get(index).count(), Integer::sum));
        return pods.entrySet().stream()
                .map(entry -> new Grant(entry.getKey(), entry.getValue()))
                .toList();
    }

    private QueueDecision.Effects effects(Run run, int priority) {
        if (run.assignments().isEmpty()) {
            return QueueDecision.Effects.NONE;
        }
        Map<FlavorResource, Long> usage = new HashMap<>();
        run.assignments()
                .forEach(each -> each.usage().forEach((quota, amount) -> usage.merge(quota, amount, Saturating::add)));
        List<QueuedWorkload.PodSetFlavors> podSets = IntStream.range(
                        0, run.sets().size())
                .mapToObj(each -> new QueuedWorkload.PodSetFlavors(
                        run.sets().get(each).name(),
                        run.sets().get(each).count(),
                        run.assignments().get(0).flavors().get(each).stream()
                                .map(ResourceFlavor::name)
                                .toList()))
                .toList();
        String name = workload.kind().title() + "/" + workload.name()
                + (own.isWhole() ? "" : "/" + workload.source().name());
        QueuedWorkload admitted = new QueuedWorkload(
                own.whole() != null ? own.whole().key() : new ObjectKey(Kueue.WORKLOAD, workload.namespace(), name),
                workload.asOwner(),
                membership.queue(),
                priority,
                Instant.MAX,
                true,
                new QueuedWorkload.Reservation(
                        queue.name(), podSets, usage, queue.admissionChecks().isEmpty()));
        return new QueueDecision.Effects(
                admitted,
                run.assignments().stream()
                        .flatMap(each -> each.victims().stream())
                        .toList());
    }
}
