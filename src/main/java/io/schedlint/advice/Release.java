package io.schedlint.advice;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.engine.Submission;
import io.schedlint.engine.admission.ObjectAdmission;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.policy.ServiceAccount;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.workload.Workload;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Judges what is applied together: its own claims, classes, quotas and namespaces count, and its workloads share the room. */
public final class Release {
    private Release() {}

    /** One judgement for each workload of the input, in the input's order. */
    public static List<Judgement> judge(ClusterView cluster, List<ClusterObject> input, Advisor.Options options) {
        Editor editor = cluster.edit();
        List<Workload> workloads = new ArrayList<>();
        Map<ObjectKey, Claim> newClaims = new LinkedHashMap<>();
        for (ClusterObject object : input) {
            if (object instanceof Workload workload) {
                workloads.add(workload);
            } else if (object instanceof Claim claim && cluster.find(claim.key(), Claim.class) == null) {
                newClaims.put(claim.key(), claim);
            } else if (!keepsItsBinding(cluster, object) && !isLeftOut(cluster, object)) {
                editor.put(withKnownUsage(cluster, object));
            }
        }
        ClusterView view = editor.build();
        for (Claim claim : newClaims.values()) {
            view = ObjectAdmission.creating(view, claim);
        }
        Judgement[] judgements = new Judgement[workloads.size()];
        Deque<Integer> queue =
                IntStream.range(0, workloads.size()).boxed().collect(Collectors.toCollection(ArrayDeque::new));
        Map<ObjectKey, ClusterView> viewsBefore = new HashMap<>();
        Set<ObjectKey> keys = new HashSet<>();
        Set<ObjectKey> repeated = workloads.stream()
                .map(Workload::key)
                .filter(key -> !keys.add(key))
                .collect(Collectors.toSet());
        int deferred = 0;
        while (!queue.isEmpty()) {
            int index = queue.removeFirst();
            Workload workload = workloads.get(index);
            // A second document for the same object replaces the first: it does not compete with it.
            ClusterView before =
                    repeated.contains(workload.key()) ? viewsBefore.getOrDefault(workload.key(), view) : view;
            Workload stored = cluster.workload(workload.key());
            Submission submission = Submission.ofFile(workload, stored);
            judgements[index] = Advisor.judge(before, submission, options);
            if (awaitsPartner(judgements[index]) && deferred < queue.size()) {
                // The partner may come later in the release.
                queue.addLast(index);
                deferred++;
                continue;
            }
            deferred = 0;
            boolean isFirst =
                    !repeated.contains(workload.key()) || viewsBefore.putIfAbsent(workload.key(), view) == null;
            if (isFirst
                    && !queue.isEmpty()
                    && judgements[index].placed() > 0
                    && WorkloadKinds.of(workload).startsAtOnce()) {
                view = after(view, submission, options);
            }
            if (isFirst && !queue.isEmpty()) {
                view = ObjectAdmission.counting(view, workload.bySet().get(0));
            }
        }
        return List.of(judgements);
    }

    private static ClusterView after(ClusterView view, Submission submission, Advisor.Options options) {
        try {
            return PodSets.after(view, submission.bySet(), Deadline.after(options.budget()));
        } catch (Deadline.OutOfTime e) {
            return view;
        }
    }

    private static boolean awaitsPartner(Judgement judgement) {
        return judgement.findings().stream().anyMatch(finding -> finding.code() == Code.POD_AFFINITY);
    }

    /** Where the cluster's accounts were not read, the release's own must not pass for all that there are. */
    private static boolean isLeftOut(ClusterView cluster, ClusterObject object) {
        return object instanceof ServiceAccount && cluster.count(Kind.SERVICE_ACCOUNT) == 0;
    }

    /** Applying the manifest of a claim or volume that exists does not undo its binding. */
    private static boolean keepsItsBinding(ClusterView cluster, ClusterObject object) {
        ClusterObject stored = cluster.find(object.key(), ClusterObject.class);
        return (stored instanceof Claim claim && claim.bound())
                || (stored instanceof PersistentVolume volume && volume.claimRef() != null);
    }

    private static ClusterObject withKnownUsage(ClusterView cluster, ClusterObject object) {
        if (object instanceof Quota quota
                && cluster.find(quota.key(), ClusterObject.class) instanceof Quota stored
                && stored.scopes().equals(quota.scopes())) {
            return new Quota(quota.namespace(), quota.name(), quota.hard(), stored.used(), quota.scopes());
        }
        return object;
    }
}
