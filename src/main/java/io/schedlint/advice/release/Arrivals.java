package io.schedlint.advice.release;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.engine.Submission;
import io.schedlint.engine.admission.Admitted;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.admission.PodAdmission;
import io.schedlint.engine.admission.QuotaRules;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.engine.placement.Simulation;
import io.schedlint.engine.rollout.Controllers;
import io.schedlint.engine.rollout.DaemonSetController;
import io.schedlint.engine.rollout.Progress;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Counts the pods that other workloads are about to get, for a webhook that sees a release one object at a time. That can
 * make a workload wait, and no more: what is on its way may not arrive.
 */
public final class Arrivals {
    /** Past that many, the oldest are left out. */
    public static final int MOST = 32;

    /** The rest of a long name may be cut off in its pods' names. */
    private static final int KEPT_OF_A_NAME = 40;

    /**
     * Pods of one template that are on their way.
     *
     * @param isNew whether they are known only by their labels, since their owners may not be in the view yet
     */
    public record Arrival(Workload workload, Resources request, int pods, boolean isNew) {}

    private final ClusterView view;
    private final Submission own;
    private final Advisor.Options options;
    private final Deadline deadline;
    private final List<Arrival> arrivals = new ArrayList<>();

    private Arrivals(ClusterView view, Submission own, List<Arrival> admitted, Advisor.Options options) {
        this.view = view;
        this.own = own;
        this.options = options;
        deadline = Deadline.after(options.budget());
        Set<ObjectKey> counted = new HashSet<>(Set.of(own.workload().key()));
        for (Arrival other : admitted) {
            counted.add(other.workload().key());
            if (!other.workload().key().equals(own.workload().key())) {
                arrivals.add(other);
            }
        }
        for (Workload workload : view.shortOfPods()) {
            Workload parent =
                    Objects.requireNonNullElse(view.controller(workload.namespace(), workload.owner()), workload);
            // In a rollout, old pods make way for the new ones.
            boolean isRolling = view.ownedBy(parent).stream()
                            .filter(set -> !Objects.equals(set.replicas(), 0))
                            .count()
                    > 1;
            if (arrivals.size() < 2 * MOST && !isRolling && !counted.contains(parent.key())) {
                arrivals.add(new Arrival(
                        workload,
                        request(view, workload),
                        workload.awaits(view.pods().ownedBy(workload.namespace(), workload.asOwner())),
                        false));
            }
        }
    }

    /** Those that an admitted workload brings. An operator's are counted when it makes its own workloads. */
    public static List<Arrival> of(ClusterView view, Submission submission) {
        WorkloadKind kind = WorkloadKinds.of(submission.workload());
        return submission.bySet().stream()
                .filter(set -> kind.startsAtOnce() && set.workload().operated() == null)
                .map(set -> new Arrival(
                        set.workload(),
                        request(view, set.workload()),
                        kind.isDaemon() ? view.nodes().size() : set.replicas(),
                        true))
                .toList();
    }

    /**
     * Null if the workload, which fits the view, also fits beside those pods.
     *
     * @param admitted what was let in a moment ago, oldest first
     */
    public static @Nullable Judgement crowding(
            ClusterView view, Submission submission, List<Arrival> admitted, Advisor.Options options) {
        // What is on its way may be its own.
        if (submission.previous() != null && submission.workload().operated() != null) {
            return null;
        }
        try {
            Arrivals arrivals = new Arrivals(view, submission, admitted, options);
            return arrivals.arrivals.isEmpty() || submission.bySet().stream().allMatch(arrivals::hasAmpleRoom)
                    ? null
                    : arrivals.judge();
        } catch (Deadline.OutOfTime e) {
            return null;
        }
    }

    /** By arithmetic, so that a cluster with room pays for no simulation. */
    private boolean hasAmpleRoom(Submission set) {
        Simulation simulation = new Simulation(view, admit(view, set.workload()), deadline, false);
        Resources request = simulation.chain().pod().spec().sizing().request();
        long displaced = 0;
        for (Arrival arrival : arrivals) {
            Workload other = arrival.workload();
            if (other.namespace().equals(set.workload().namespace())
                    && !simulation.quota().lines().isEmpty()) {
                return false;
            }
            long each = 1;
            for (String name : request.names()) {
                each = Math.max(
                        each, request.count(name) == 0 ? 0 : arrival.request().count(name) / request.count(name) + 1);
            }
            displaced = Saturating.add(displaced, Saturating.multiply(each, arrival.pods()));
        }
        long needed = Saturating.add(set.replicas(), displaced);
        return !simulation.admitted().kind().isDaemon()
                && simulation.headroom().count(needed).pods() >= needed;
    }

    private @Nullable Judgement judge() {
        ClusterView start = withQuotasOfPlacedPods();

        ClusterView crowded = start;
        List<Arrival> landing = new ArrayList<>();
        for (Arrival arrival : arrivals) {
            ClusterView after = landed(crowded, arrival);
            if (after != null && !after.equals(crowded)) {
                crowded = after;
                landing.add(arrival);
            }
        }
        Turn turn = Turn.take(crowded, own, options.budget());
        if (landing.isEmpty() || !turn.verdict().isAtLeast(Verdict.WAITS) || fitsFirst(start, landing)) {
            return null;
        }
        Judgement judgement = Advisor.judge(crowded, own, options);
        List<String> names = landing.stream()
                .map(Arrival::workload)
                .filter(other -> options.revealsOtherNamespaces()
                        || other.namespace().equals(own.workload().namespace()))
                .map(other -> other.kind().title() + " " + other.name())
                .toList();
        String others = names.isEmpty() ? "workloads of other namespaces" : Prose.list(names);
        Finding why = new Finding(
                Code.COMPETITION,
                Severity.WARNING,
                "",
                "it fits by itself, but not beside " + others + ", whose pods are on their way",
                "schedlint check --chart or -f judges a whole release before any of it is applied");
        boolean isWaived = Advisor.isWaived(own.workload(), Code.COMPETITION);
        return judgement.verdict() != Verdict.WAITS || isWaived || judgement.effectiveVerdict() != Verdict.WAITS
                ? null
                : judgement.waiting(judgement.placed(), why, false);
    }

    /** Which pods the scheduler takes first is a matter of timing, so one order that works is enough. */
    private boolean fitsFirst(ClusterView start, List<Arrival> others) {
        ClusterView after = Turn.take(start, own, options.budget()).after(options.budget());
        for (int index = 0; after != null && index < others.size(); index++) {
            after = landed(after, others.get(index));
        }
        return after != null;
    }

    /** Null unless all of its missing pods are created and placed. */
    private @Nullable ClusterView landed(ClusterView before, Arrival arrival) {
        deadline.check();
        Workload workload = arrival.workload();
        Admitted admitted = admit(before, workload);
        List<Pod> alike = arrival.isNew() ? alike(workload) : List.of();
        List<Pod> present = alike.stream()
                .filter(pod -> pod.spec().looksMadeFrom(workload.template().spec()))
                .toList();
        Simulation simulation = new Simulation(before, admitted.anonymous(), deadline, true);
        if (view.workload(workload.key()) != null) {
            alike.stream().filter(pod -> !present.contains(pod)).forEach(simulation::release);
        }
        Progress progress = admitted.kind().isDaemon()
                ? new DaemonSetController(simulation).run(present, List.of())
                : Controllers.scale(simulation, arrival.pods(), present.size());
        return !progress.isComplete() ? null : simulation.arrivals().isEmpty() ? before : simulation.result();
    }

    /** The placed pods that have all of its template's labels. */
    private List<Pod> alike(Workload workload) {
        Map<String, String> wanted = workload.template().labels();
        List<Pod> pods = new ArrayList<>();
        view.pods().byLabels(workload.namespace()).forEach((labels, group) -> {
            if (labels.entrySet().containsAll(wanted.entrySet())) {
                pods.addAll(group);
            }
        });
        // Another workload's pods may have those labels too, but a controller names its pods after itself.
        pods.removeIf(pod -> pod.terminating()
                || !pod.name()
                        .startsWith(workload.name()
                                .substring(
                                        0,
                                        Math.min(KEPT_OF_A_NAME, workload.name().length()))));
        return pods;
    }

    /** A quota's status counts a pod before the view has it, and would count it twice. */
    private ClusterView withQuotasOfPlacedPods() {
        Editor editor = view.edit();
        for (String namespace :
                arrivals.stream().map(arrival -> arrival.workload().namespace()).collect(Collectors.toSet())) {
            for (Quota quota : view.list(Kind.RESOURCE_QUOTA, namespace, Quota.class)) {
                List<Pod> pods = view.pods().byLabels(namespace).values().stream()
                        .flatMap(List::stream)
                        .toList();
                Quota recounted = quota;
                for (String name : quota.hard().names()) {
                    recounted = recounted.withUsed(
                            name,
                            pods.stream()
                                    .map(pod -> QuotaRules.usage(quota, name, pod))
                                    .reduce(Quantity.ZERO, Quantity::plus));
                }
                editor.put(recounted);
            }
        }
        return editor.build();
    }

    private static Resources request(ClusterView view, Workload workload) {
        return admit(view, workload).pod().spec().sizing().request();
    }

    private static Admitted admit(ClusterView view, Workload workload) {
        return PodAdmission.admit(view, workload, Assumptions.likeliest(view, workload.namespace(), false), null);
    }
}
