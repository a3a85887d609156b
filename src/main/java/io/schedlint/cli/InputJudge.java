package io.schedlint.cli;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.creation.MissingConfig;
import io.schedlint.advice.release.Release;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.probe.DryRunProber;
import io.schedlint.kube.read.AppliedManifest;
import io.schedlint.kube.snapshot.LoadedCluster;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.ConfigNames;
import io.schedlint.model.workload.Hook;
import io.schedlint.model.workload.Workload;
import io.schedlint.report.check.BaseComparison;
import io.schedlint.report.check.Baseline;
import io.schedlint.report.check.CheckResult;
import io.schedlint.report.check.CheckedWorkload;
import io.schedlint.whatif.change.AffectedWorkload;
import io.schedlint.whatif.change.AffectedWorkloads;
import io.schedlint.whatif.change.ClusterChange;
import io.schedlint.whatif.change.ClusterChange.Trigger;
import io.schedlint.workloads.StoredWorkloadJudge;
import io.schedlint.workloads.TopLevelWorkloads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Judges the objects of {@code check}'s input on one cluster, and what they do to the workloads that already run. */
final class InputJudge {
    private static final Duration BUDGET = Duration.ofSeconds(10);
    private static final Duration BUDGET_FOR_RUNNING = Duration.ofMinutes(2);
    private static final int MOST_FIXES = 3;

    /** A search for fixes costs several judgements, and one change may affect thousands of workloads in the same way. */
    private static final int MOST_AFFECTED_WITH_FIXES = 20;

    private final LoadedCluster cluster;
    private final ConfigNames configNames;
    private final @Nullable Connection server;
    private final Consumer<String> notices;
    private final @Nullable Baseline baseline;
    private final Set<ObjectKey> deleted;
    private final int fixes;

    /** @param server null without {@code --server-dry-run} */
    InputJudge(LoadedCluster cluster, ConfigNames configNames, @Nullable Connection server, Consumer<String> notices) {
        this(cluster, configNames, server, notices, null, Set.of(), MOST_FIXES);
    }

    private InputJudge(
            LoadedCluster cluster,
            ConfigNames configNames,
            @Nullable Connection server,
            Consumer<String> notices,
            @Nullable Baseline baseline,
            Set<ObjectKey> deleted,
            int fixes) {
        this.cluster = cluster;
        this.configNames = configNames;
        this.server = server;
        this.notices = notices;
        this.baseline = baseline;
        this.deleted = deleted;
        this.fixes = fixes;
    }

    /**
     * @param earlier what the results are compared with
     * @param keys the objects that the input's tool deletes
     */
    InputJudge against(Baseline earlier, Set<ObjectKey> keys) {
        return new InputJudge(cluster, configNames, server, notices, earlier, keys, fixes);
    }

    InputJudge withoutFixes() {
        return new InputJudge(cluster, configNames, server, notices, baseline, deleted, 0);
    }

    private ClusterView view() {
        return cluster.view();
    }

    /** Judges the input's own workloads. */
    CheckResult judge(Bundle bundle) {
        bundle.checkAgainst(view().version());
        List<ClusterObject> objects = applied(bundle);
        if (server != null) {
            DryRunProber prober = new DryRunProber(server, view(), objects, bundle.keys(), notices);
            objects = objects.stream()
                    .map(object -> object instanceof Workload workload ? prober.submitted(workload) : object)
                    .toList();
        }
        Release release =
                Release.judge(ClusterChange.without(view(), deleted), objects, bundle.hooks(), options(fixes));
        AffectedWorkloads search = search(objects, bundle);
        MissingConfig config = new MissingConfig(view(), configNames, objects, bundle.keys());
        Iterator<Judgement> judgements = release.parts().iterator();
        List<CheckedWorkload> workloads = new ArrayList<>();
        Judgement whole = release.whole();
        for (int index = 0; index < objects.size(); index++) {
            if (objects.get(index) instanceof Workload workload) {
                CheckedWorkload applied = new CheckedWorkload(
                        config.noted(workload, judgements.next()),
                        bundle.entries().get(index).origin());
                CheckedWorkload restarted =
                        isHook(workload.key(), bundle) ? null : worseAtRestart(workload, applied, search);
                workloads.add(restarted == null ? applied : restarted);
                whole = restarted == null ? whole : replacing(whole, applied.judgement(), restarted.judgement());
            }
        }
        CheckResult result = new CheckResult(
                workloads, whole, bundle.others() + bundle.entries().size() - workloads.size(), cluster.unreadable());
        return baseline == null ? result : baseline.compare(result);
    }

    /** Returns null unless the rest of the input makes the workload's next restart go worse than applying it does. */
    private @Nullable CheckedWorkload worseAtRestart(
            Workload workload, CheckedWorkload applied, AffectedWorkloads search) {
        AffectedWorkload found = applied.judgement().verdict() == Verdict.NEVER ? null : search.inside(workload);
        if (found == null) {
            return null;
        }
        Judgement judgement = search.judge(workload, options(fixes));
        return BaseComparison.SEVERITY.compare(judgement, applied.judgement()) <= 0
                ? null
                : new CheckedWorkload(judgement, applied.origin())
                        .withHarm(new CheckedWorkload.Harm(
                                search.cause(found), found.worst().before(), false));
    }

    private static Judgement replacing(Judgement whole, Judgement part, Judgement worse) {
        Verdict verdict = Collections.max(List.of(whole.verdict(), worse.effectiveVerdict()));
        return StoredWorkloadJudge.restated(
                whole.with(verdict, whole.findings()),
                whole.workload(),
                whole.wanted(),
                Math.max(0, (long) whole.placed() - part.placed() + worse.placed()));
    }

    /**
     * Judges the running workloads outside the input, and returns those that it makes worse.
     *
     * @param locate finds an object that the change applies or deletes
     */
    List<CheckedWorkload> affected(Bundle bundle, Function<Trigger, ObjectPlace> locate) {
        AffectedWorkloads search = search(applied(bundle), bundle);
        AffectedWorkloads.Found found = search.outside(true);
        List<CheckedWorkload> entries = new ArrayList<>();
        for (AffectedWorkload affected : found.workloads()) {
            Judgement judgement =
                    search.judge(affected, options(entries.size() < MOST_AFFECTED_WITH_FIXES ? fixes : 0));
            if (judgement.effectiveVerdict() != Verdict.SCHEDULABLE) {
                Trigger cause = search.cause(affected);
                entries.add(locate.apply(cause)
                        .entry(judgement)
                        .withHarm(
                                new CheckedWorkload.Harm(cause, affected.worst().before(), true)));
            }
        }
        Trigger unfinished = found.unfinished();
        if (unfinished != null) {
            entries.add(locate.apply(unfinished)
                    .entry(Judgement.unknown(
                            unfinished.key(),
                            0,
                            Code.TIME_BUDGET,
                            "time ran out before every running workload was checked against this change",
                            "run schedlint audit after you apply the change")));
        }
        return baseline == null ? entries : baseline.compareAffected(entries);
    }

    private List<ClusterObject> applied(Bundle bundle) {
        Set<ObjectKey> hooks = bundle.hooks().keySet().stream()
                .filter(key -> isHook(key, bundle))
                .collect(Collectors.toSet());
        return AppliedManifest.over(view(), bundle.objects(), hooks);
    }

    private static boolean isHook(ObjectKey key, Bundle bundle) {
        return bundle.hooks().getOrDefault(key, Hook.NONE).isHook();
    }

    /** A hook's pods do not stay, so they take nothing from the workloads that run. */
    private AffectedWorkloads search(List<ClusterObject> objects, Bundle bundle) {
        List<ClusterObject> lasting = objects.stream()
                .filter(object -> !(object instanceof Workload && isHook(object.key(), bundle)))
                .toList();
        return new AffectedWorkloads(
                TopLevelWorkloads.withReplicaSets(view()), lasting, deleted, Deadline.after(BUDGET_FOR_RUNNING));
    }

    private static Advisor.Options options(int fixes) {
        return new Advisor.Options(BUDGET, true, fixes);
    }
}
