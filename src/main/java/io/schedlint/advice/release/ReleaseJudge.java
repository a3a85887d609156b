package io.schedlint.advice.release;

import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.BorrowedTemplates;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Hook;
import io.schedlint.model.workload.Hook.Phase;
import io.schedlint.model.workload.Installer;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges each workload of a release on the cluster as it is when the tool applies that workload. */
final class ReleaseJudge {
    private final ClusterView cluster;
    private final Advisor.Options options;
    private final List<Workload> workloads = new ArrayList<>();
    /** A second document for the same object replaces the first: it does not compete with it. */
    private final Map<ObjectKey, Workload> last = new LinkedHashMap<>();

    private final ApplyOrder order;
    private final AbsentObjects absent;
    private final UnseenInput unseen;
    private final Set<ObjectKey> competing;
    private final CompetingWorkloads competition;

    ReleaseJudge(ClusterView cluster, List<ClusterObject> input, Map<ObjectKey, Hook> hooks, Advisor.Options given) {
        this.cluster = cluster;

        List<ClusterObject> supplies = new ArrayList<>();
        for (ClusterObject object : input) {
            if (object instanceof Workload workload) {
                workloads.add(workload);
                last.put(workload.key(), workload);
            } else {
                supplies.add(object);
            }
        }
        options = given.among(workloads);
        order = new ApplyOrder(cluster, workloads, hooks);
        absent = new AbsentObjects(
                cluster, supplies, some -> withLenders(SupportingObjects.applied(cluster, some), last), order, options);
        unseen = new UnseenInput(workloads, order);
        List<Workload> together = last.values().stream()
                .filter(this::competes)
                .sorted(Comparator.comparing(Workload::key, order.comparator()))
                .toList();
        competing = together.stream().map(Workload::key).collect(Collectors.toSet());
        competition = new CompetingWorkloads(
                absent.whole(), together.stream().map(this::submit).toList(), options, order::precedes);
    }

    CompetingWorkloads competition() {
        return competition;
    }

    /** One judgement for each workload, in the input's order. */
    List<Judgement> parts() {
        List<Judgement> parts = workloads.stream().map(this::judge).toList();
        List<ObjectKey> stuck = parts.stream()
                .filter(part -> part.effectiveVerdict() == Verdict.NEVER)
                .map(Judgement::workload)
                .filter(key ->
                        WorkloadKinds.of(Objects.requireNonNull(last.get(key))).startsAtOnce())
                .toList();
        return parts.stream().map(part -> heldBack(part, stuck)).toList();
    }

    /** Whether the workload is a part of this install, or of the upgrades after it. */
    boolean counts(ObjectKey key) {
        return order.phase(key) != Phase.APART || !order.hook(key).onUpgrade().isEmpty();
    }

    /** A Job that the tool waits for has ended before the workloads after it need the room. */
    private boolean competes(Workload workload) {
        return order.phase(workload.key()) == Phase.RELEASE
                && !UnseenInput.isNotRendered(workload)
                && !(WorkloadKinds.of(workload).ends()
                        && WorkloadKinds.of(workload).startsAtOnce()
                        && last.keySet().stream()
                                .anyMatch(other ->
                                        order.phase(other) == Phase.RELEASE && order.precedes(workload.key(), other)));
    }

    private Judgement judge(Workload workload) {
        ObjectKey key = workload.key();
        if (UnseenInput.isNotRendered(workload)) {
            return UnseenInput.notRendered(workload);
        }
        Submission submission = submit(workload);
        if (!counts(key)) {
            Judgement judgement = Advisor.judge(competition.end(), submission, options);
            return judgement.verdict() == Verdict.SCHEDULABLE
                    ? judgement
                    : judgement.waivedBy(ApplyOrderFindings.ofApart(order.hook(key)));
        }
        // A hook that only later upgrades run finds everything that this install brings.
        boolean isForUpgrades = order.phase(key) == Phase.APART;
        Phase phase = isForUpgrades ? ApplyOrder.first(order.hook(key).onUpgrade()) : order.phase(key);
        ClusterView view = phase == Phase.AFTER ? competition.end() : absent.whole();
        Judgement judgement = isForUpgrades ? null : absent.judge(submission);
        if (judgement == null) {
            judgement = competing.contains(key) && workload.equals(last.get(key))
                    ? competition.judge(key)
                    : Advisor.judge(view, submission, options);
        }
        return unseen.qualify(judgement);
    }

    /** A failed hook fails its Helm release as a whole. Argo CD and Flux keep waiting, and never create a new workload. */
    private Judgement heldBack(Judgement judgement, List<ObjectKey> stuck) {
        ObjectKey key = judgement.workload();
        if (judgement.verdict() != Verdict.SCHEDULABLE || !counts(key) || cluster.workload(key) != null) {
            return judgement;
        }
        Installer own = order.hook(key).installer();
        return stuck.stream()
                .filter(other -> order.precedes(other, key))
                .filter(other -> own.tool() != Installer.Tool.HELM
                        || !own.key().equals(order.hook(other).installer().key()))
                .findFirst()
                .map(other -> judgement.waiting(
                        0,
                        ApplyOrderFindings.ofHeldBack(order, key, other),
                        Advisor.isWaived(Objects.requireNonNull(last.get(key)), Code.APPLY_ORDER)))
                .orElse(judgement);
    }

    private Submission submit(Workload workload) {
        Workload stored = order.hook(workload.key()).isHook() ? null : cluster.workload(workload.key());
        return BorrowedTemplates.forBorrower(cluster, Submission.ofFile(workload, stored), last.keySet());
    }

    /** Adds to the view the release's workloads whose template another workload refers to. */
    private static ClusterView withLenders(ClusterView view, Map<ObjectKey, Workload> release) {
        List<Workload> lenders = release.values().stream()
                .map(Workload::operated)
                .filter(Objects::nonNull)
                .map(operated -> release.get(operated.templateSource()))
                .filter(Objects::nonNull)
                .toList();
        ViewEditor editor = view.edit();
        lenders.forEach(editor::put);
        return lenders.isEmpty() ? view : editor.build();
    }
}
