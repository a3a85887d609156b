package io.schedlint.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.advice.Advisor;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.SubmittedObjects;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Mode;
import io.schedlint.model.settings.Settings;
import io.schedlint.model.workload.Scaler;
import io.schedlint.whatif.WorseRestart;
import io.schedlint.whatif.change.AffectedWorkload;
import io.schedlint.whatif.change.AffectedWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Warns of the running workloads that a change to a quota, a NodePool or the like would make worse. It reviews any watched
 * kind that it is sent, and the chart's guarded-kinds.yaml says which those are.
 */
final class ChangeGuard {
    private static final int MOST_NAMED = 5;

    /** Their members may list every workload. A review does no I/O, so it cannot ask what another user may do. */
    private static final List<String> ADMINISTRATORS =
            List.of("system:masters", "system:cluster-admins", "kubeadm:cluster-admins");

    private final KindSet kinds;
    private final Settings settings;

    ChangeGuard(KindSet kinds, Settings settings) {
        this.kinds = kinds;
        this.settings = settings;
    }

    /** Whether the request is about an object that pods depend on, and not about one that makes or scales them. */
    boolean guards(ReviewRequest request) {
        Kind kind = new Kind(request.group(), request.kind());
        WatchedKind watched = kinds.find(kind);
        return watched != null
                && watched.workloadKind() == null
                && !Scaler.KINDS.contains(kind)
                && request.subResource().isEmpty();
    }

    /** Returns the warnings as plain sentences. */
    List<String> review(ReviewRequest request, ClusterView view, Duration budget) {
        boolean deletes = request.operation().equals("DELETE");
        ClusterObject old = read(request.oldObject(), request);
        ClusterObject changed = deletes ? null : read(request.object(), request);
        ClusterObject object = deletes ? old : changed;
        if (object == null || Objects.equals(old, changed) || isSilent(object.key(), view)) {
            return List.of();
        }
        // Half of the time is for the search, and a quarter for explaining what it finds.
        AffectedWorkloads search = new AffectedWorkloads(
                view,
                deletes ? List.of() : List.of(object),
                deletes ? Set.of(object.key()) : Set.of(),
                Deadline.after(budget.dividedBy(2)));
        AffectedWorkloads.Found found = search.outside(false);
        String subject =
                (deletes ? "once this " + request.kind() + " is deleted, " : "with this " + request.kind() + ", ");
        Advisor.Options options =
                new Advisor.Options(budget.dividedBy(4L * 2 * MOST_NAMED), settings.revealOtherNamespaces(), 0);
        List<String> warnings = new ArrayList<>();
        int explained = 0;
        int unnamed = 0;
        for (AffectedWorkload affected : found.workloads()) {
            if (explained == MOST_NAMED || !mayKnowOf(request, object.key(), affected.name())) {
                unnamed++;
                continue;
            }
            explained++;
            Judgement judgement = search.judge(affected, options);
            if (judgement.effectiveVerdict() != Verdict.SCHEDULABLE) {
                warnings.add(subject + describe(affected, judgement));
            }
        }
        if (unnamed > 0) {
            warnings.add((warnings.isEmpty()
                            ? subject + Prose.count(unnamed, "workload")
                            : Prose.count(unnamed, "other workload"))
                    + " could not get all pods running again after a restart; "
                    + (deletes ? "schedlint audit will list them" : "schedlint check -f on this manifest lists them"));
        }
        if (found.unfinished() != null) {
            warnings.add("time ran out before every workload was checked against this " + request.kind()
                    + "; run schedlint check, which has more time");
        }
        return warnings;
    }

    /** Reads the object without its status, so that only a change to what was written counts. */
    private @Nullable ClusterObject read(JsonNode object, ReviewRequest request) {
        return object.isObject() ? SubmittedObjects.read(kinds, object, request.namespace()) : null;
    }

    private boolean isSilent(ObjectKey key, ClusterView view) {
        if (key.namespace().isEmpty()) {
            return false;
        }
        Namespace namespace = view.namespace(key.namespace());
        Mode mode = settings.modeOf(namespace);
        return mode == Mode.OFF || mode == Mode.AUDIT || namespace.deleting();
    }

    /** The right to edit a cluster-scoped object does not include the right to see every tenant's workloads. */
    private boolean mayKnowOf(ReviewRequest request, ObjectKey changed, WorkloadName workload) {
        return workload.namespace().equals(changed.namespace())
                || settings.revealOtherNamespaces()
                || request.isInAnyGroup(ADMINISTRATORS);
    }

    /** The counts come from the search, since the explanation may have run out of time. */
    private static String describe(AffectedWorkload affected, Judgement judgement) {
        WorseRestart worst = affected.worst();
        String outcome = switch (worst.after()) {
            case NEVER -> " could never get all its pods running again after a restart";
            case WAITS -> " would have to wait after a restart";
            case UNKNOWN, SCHEDULABLE -> " might not run again after a restart";
        };
        return affected.name() + outcome + " (" + worst.placed() + " of " + Prose.count(worst.wanted(), "pod") + ")"
                + judgement.findings().stream()
                        .filter(finding -> finding.code() != Code.TIME_BUDGET)
                        .findFirst()
                        .map(finding -> ": " + WarningText.shorten(finding.message(), WarningText.WIDTH) + " ["
                                + finding.code().title() + "]")
                        .orElse("");
    }
}
