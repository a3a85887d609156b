package io.schedlint.advice.release;

import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Judges a workload without the objects of the input that are applied only after it, or are gone before it. */
final class AbsentObjects {
    private final ClusterView cluster;
    private final ClusterView whole;
    private final List<ClusterObject> supplies;
    private final ApplyOrder order;
    private final Function<List<ClusterObject>, ClusterView> viewWith;
    private final Advisor.Options options;
    private final Map<List<ObjectKey>, ClusterView> views = new HashMap<>();

    /**
     * @param supplies the input's objects other than workloads
     * @param viewWith applies some of those to the cluster
     */
    AbsentObjects(
            ClusterView cluster,
            List<ClusterObject> supplies,
            Function<List<ClusterObject>, ClusterView> viewWith,
            ApplyOrder order,
            Advisor.Options options) {
        this.cluster = cluster;
        this.whole = viewWith.apply(supplies);
        this.supplies = supplies;
        this.order = order;
        this.viewWith = viewWith;
        this.options = options;
    }

    /** The cluster with all of the input's objects other than workloads. */
    ClusterView whole() {
        return whole;
    }

    /** Null if the order makes no difference to this workload. */
    @Nullable
    Judgement judge(Submission submission) {
        Workload workload = submission.workload();
        List<ObjectKey> absent = supplies.stream()
                .map(ClusterObject::key)
                .filter(key -> key.namespace().isEmpty() || key.namespace().equals(workload.namespace()))
                .filter(key -> order.isAbsent(key, workload))
                .toList();
        if (absent.isEmpty()) {
            return null;
        }
        ClusterView view = without(absent, workload.key());
        Verdict verdict = verdict(view, submission);
        Verdict otherwise = verdict(whole, submission);
        List<ObjectKey> named = absent.stream()
                .filter(key -> isNamedBy(workload, key) && view.find(key, ClusterObject.class) == null)
                .toList();
        boolean isStuck = verdict.isAtLeast(Verdict.WAITS) && (!named.isEmpty() || !otherwise.isAtLeast(verdict));
        if (!isStuck) {
            return verdict == otherwise ? null : Advisor.judge(view, submission, options);
        }
        Judgement judgement = Advisor.judge(view, submission, options);
        Finding finding = ApplyOrderFindings.ofAbsent(
                order, workload.key(), named.isEmpty() ? needed(absent, submission, verdict) : named);
        return judgement.effectiveVerdict().isAtLeast(Verdict.WAITS)
                ? judgement
                        .withFixes(List.of())
                        .waiting(judgement.placed(), finding, Advisor.isWaived(workload, finding.code()))
                : judgement;
    }

    /** The first object that would improve the verdict, such as a larger quota; all of them if no single one would. */
    private List<ObjectKey> needed(List<ObjectKey> absent, Submission submission, Verdict verdict) {
        for (ObjectKey candidate : absent) {
            List<ObjectKey> rest =
                    absent.stream().filter(key -> !key.equals(candidate)).toList();
            if (!verdict(without(rest, submission.workload().key()), submission).isAtLeast(verdict)) {
                return List.of(candidate);
            }
        }
        return absent;
    }

    private ClusterView without(List<ObjectKey> absent, ObjectKey workload) {
        ClusterView view = views.computeIfAbsent(
                absent,
                keys -> viewWith.apply(supplies.stream()
                        .filter(object -> !keys.contains(object.key()))
                        .toList()));
        List<ObjectKey> deleted = absent.stream()
                .filter(key -> order.isDeletedBefore(key, workload) && cluster.find(key, ClusterObject.class) != null)
                .toList();
        if (deleted.isEmpty()) {
            return view;
        }
        ViewEditor editor = view.edit();
        deleted.forEach(editor::remove);
        return editor.build();
    }

    private Verdict verdict(ClusterView view, Submission submission) {
        return new Solver(view).assess(submission, options.budget()).verdict();
    }

    private static boolean isNamedBy(Workload workload, ObjectKey key) {
        return workload.podSets().stream().map(PodSet::template).anyMatch(template -> {
            PodSpec spec = template.spec();
            Map<Kind, String> named = Map.of(
                    Kind.SERVICE_ACCOUNT, template.traits().serviceAccount(),
                    Kind.PRIORITY_CLASS, spec.priority().className(),
                    Kind.RUNTIME_CLASS, spec.runtimeClassName());
            return key.name().equals(named.get(key.kind()))
                    || (key.kind().equals(Kind.PERSISTENT_VOLUME_CLAIM)
                            && spec.volumes().stream()
                                    .anyMatch(volume -> volume instanceof Volume.Claimed claim
                                            && claim.claimName().equals(key.name())));
        });
    }
}
