package io.schedlint.advice.release;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.GroupAssessment;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.engine.Uncertainties;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.admission.PodAdmission;
import io.schedlint.engine.admission.QuotaRules;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.engine.rollout.Controllers;
import io.schedlint.engine.rollout.DaemonSetController;
import io.schedlint.engine.rollout.Progress;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.engine.simulation.PodSetPlacement;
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
 * Counts the pods that other workloads are about to create, for a webhook that sees a release one object at a time.
 * These pods can make the verdict {@code waits} but never worse, since they may not be created after all.
 */
public final class InFlightPods {
    /** The most in-flight workloads to keep; beyond it, the oldest are left out. */
    public static final int MOST = 32;

    /** How much of a workload's name is sure to appear in its pods' names, which truncate the rest. */
    private static final int KEPT_OF_A_NAME = 40;

    /**
     * Pods of one template that are about to be created.
     *
     * @param isNew whether they are known only by their labels, since their owners may not be in the view yet
     */
    public record InFlightWorkload(Workload workload, Resources request, int pods, boolean isNew) {}

    private final ClusterView view;
    private final Submission own;
    private final Advisor.Options options;
    private final Deadline deadline;
    private final List<InFlightWorkload> inFlight;

    private InFlightPods(ClusterView view, Submission own, List<InFlightWorkload> admitted, Advisor.Options options) {
        this.view = view;
        this.own = own;
        this.options = options;
        deadline = Deadline.after(options.budget());
        inFlight = new ArrayList<>(admitted);
        ObjectKey key = own.workload().key();
        inFlight.removeIf(other -> other.workload().key().equals(key));
        List<Workload> shortOfPods = view.shortOfPods();
        if (!shortOfPods.isEmpty()) {
            addStored(shortOfPods);
        }
    }

    private void addStored(List<Workload> shortOfPods) {
        Set<ObjectKey> counted = new HashSet<>(Set.of(own.workload().key()));
        inFlight.forEach(other -> counted.add(other.workload().key()));
        for (Workload workload : shortOfPods) {
            if (inFlight.size() >= 2 * MOST) {
                return;
            }
            Workload parent = Owners.topLevel(view, workload);
            // In a rollout, the new pods replace old ones and need no extra room.
            boolean isRolling = view.ownedBy(parent).stream()
                            .filter(set -> !Objects.equals(set.replicas(), 0))
                            .count()
                    > 1;
            if (!isRolling && !counted.contains(parent.key())) {
                inFlight.add(new InFlightWorkload(
                        workload,
                        admit(view, workload).pod().spec().sizing().request(),
                        workload.awaits(view.pods().ownedBy(workload.namespace(), workload.asOwner())),
                        false));
            }
        }
    }

    /** The pods that an admitted workload will create. An operator's pods count when it creates its workloads. */
    public static List<InFlightWorkload> of(Advisor.Advice advice) {
        List<InFlightWorkload> inFlight = new ArrayList<>();
        for (Assessment set : advice.sets()) {
            AdmittedPod admitted = set.admitted();
            if (admitted.kind().startsAtOnce() && admitted.workload().operated() == null) {
                int pods = admitted.kind().isDaemonSet()
                        ? set.today().placement().view().nodes().size()
                        : set.submission().replicas();
                inFlight.add(new InFlightWorkload(
                        admitted.workload(), admitted.pod().spec().sizing().request(), pods, true));
            }
        }
        return inFlight;
    }

    /**
     * Returns null if the workload, which fits the view, also fits together with the in-flight pods.
     *
     * @param alone the advice on the workload without those pods
     * @param admitted the workloads that were admitted a moment ago, oldest first
     */
    public static @Nullable Judgement judgeWithInFlightPods(
            ClusterView view,
            Submission submission,
            Advisor.Advice alone,
            List<InFlightWorkload> admitted,
            Advisor.Options options) {
        // When a custom resource is updated, the in-flight pods may be its own.
        if (submission.previous() != null && submission.workload().operated() != null) {
            return null;
        }
        try {
            InFlightPods inFlight = new InFlightPods(view, submission, admitted, options);
            return inFlight.inFlight.isEmpty() || alone.sets().stream().allMatch(inFlight::hasAmpleRoom)
                    ? null
                    : inFlight.judge();
        } catch (Deadline.OutOfTime e) {
            return null;
        }
    }

    /** Checks by arithmetic alone, so that a cluster with plenty of room needs no simulation. */
    private boolean hasAmpleRoom(Assessment set) {
        PodSetPlacement placement = set.today().placement().initialState();
        Pod pod = placement.chain().pod();
        boolean hasQuota = !placement.quota().lines().isEmpty();
        long displaced = 0;
        for (InFlightWorkload pending : inFlight) {
            if (hasQuota && pending.workload().namespace().equals(pod.namespace())) {
                return false;
            }
            displaced = Saturating.add(
                    displaced,
                    Saturating.multiply(
                            displacedBy(pending.request(), pod.spec().sizing().request()), pending.pods()));
        }
        long needed = Saturating.add(set.submission().replicas(), displaced);
        return !placement.admitted().kind().isDaemonSet()
                && placement.headroom().count(needed).pods() >= needed;
    }

    /** At most how many of this workload's pods one pod of another workload keeps off a node. */
    private static long displacedBy(Resources theirs, Resources ours) {
        long most = 1;
        for (Map.Entry<String, Quantity> own : ours.amounts().entrySet()) {
            if (!own.getValue().isZero()) {
                most = Math.max(most, theirs.count(own.getKey()) / ours.count(own.getKey()) + 1);
            }
        }
        return most;
    }

    private @Nullable Judgement judge() {
        ClusterView start = withQuotasOfPlacedPods();

        ClusterView crowded = start;
        List<InFlightWorkload> placed = new ArrayList<>();
        for (InFlightWorkload pending : inFlight) {
            ClusterView after = withPodsPlaced(crowded, pending);
            if (after != null && !after.equals(crowded)) {
                crowded = after;
                placed.add(pending);
            }
        }
        GroupAssessment group = new Solver(crowded).assess(own, options.budget());
        if (placed.isEmpty() || !group.verdict().isAtLeast(Verdict.WAITS) || fitsFirst(start, placed)) {
            return null;
        }
        Judgement judgement = Advisor.judge(crowded, own, options);
        if (judgement.waitsRoutinely()) {
            return judgement;
        }
        List<String> names = placed.stream()
                .map(InFlightWorkload::workload)
                .filter(other -> options.revealsOtherNamespaces()
                        || other.namespace().equals(own.workload().namespace()))
                .map(other -> other.kind().title() + " " + other.name())
                .toList();
        String others = names.isEmpty() ? "workloads of other namespaces" : Prose.list(names);
        Finding why = new Finding(
                Code.COMPETITION,
                Severity.WARNING,
                "",
                "this workload fits by itself, but not together with " + others
                        + ", whose pods are about to be created",
                "run schedlint check --chart or -f to check several workloads together before you apply them");
        boolean isWaived = Advisor.isWaived(own.workload(), Code.COMPETITION);
        return judgement.verdict() != Verdict.WAITS || isWaived || judgement.effectiveVerdict() != Verdict.WAITS
                ? null
                : judgement.waiting(judgement.placed(), why, false);
    }

    /** Which pods the scheduler takes first is a matter of timing, so one order that works is enough. */
    private boolean fitsFirst(ClusterView start, List<InFlightWorkload> others) {
        Solver solver = new Solver(start);
        solver.applyAll(List.of(own), options.budget());
        ClusterView after = solver.view();
        for (int index = 0; after != null && index < others.size(); index++) {
            after = withPodsPlaced(after, others.get(index));
        }
        return after != null;
    }

    /** The view with the workload's missing pods placed; null unless all are sure to be created and scheduled. */
    private @Nullable ClusterView withPodsPlaced(ClusterView before, InFlightWorkload pending) {
        deadline.check();
        Workload workload = pending.workload();
        AdmittedPod admitted = admit(before, workload);
        List<Pod> alike = pending.isNew() ? alike(workload) : List.of();
        List<Pod> present = alike.stream()
                .filter(pod -> pod.spec().looksMadeFrom(workload.template().spec()))
                .toList();
        PodSetPlacement placement = new PodSetPlacement(before, admitted.anonymous(), deadline, true);
        if (view.workload(workload.key()) != null) {
            alike.stream().filter(pod -> !present.contains(pod)).forEach(placement::release);
        }
        Progress progress = admitted.kind().isDaemonSet()
                ? new DaemonSetController(placement).run(present, List.of())
                : Controllers.scale(placement, pending.pods(), present.size());
        if (!progress.isComplete()
                || Uncertainties.about(before, new Attempt(placement, progress), false)
                        .any()
                || awaitsOtherScheduler(workload)) {
            return null;
        }
        return placement.inFlight().isEmpty() ? before : placement.result();
    }

    /** A mutating webhook may have handed its pods to a scheduler that its template does not name. */
    private boolean awaitsOtherScheduler(Workload workload) {
        return OwnPods.of(view, workload).all().stream()
                .anyMatch(pod -> !pod.isPlaced()
                        && !Uncertainties.isDefaultScheduler(view, pod.spec().schedulerName()));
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

    /** Recounts quota usage, since the status counts a pod before the view has it and we would count it twice. */
    private ClusterView withQuotasOfPlacedPods() {
        ViewEditor editor = view.edit();
        for (String namespace :
                inFlight.stream().map(pending -> pending.workload().namespace()).collect(Collectors.toSet())) {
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

    private static AdmittedPod admit(ClusterView view, Workload workload) {
        return PodAdmission.admit(view, workload, Assumptions.likeliest(view, workload.namespace(), false), null);
    }
}
