package io.schedlint.advice.creation;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.engine.kinds.schema.StatefulSetSchema;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.engine.refusal.Refusal.ImmutableChange;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.Quantity;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.ManifestField;
import io.schedlint.model.workload.PatchBuilder;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Explains an update that the API server refuses, and the resize of a pod that exists. */
public final class UpdateCauses {
    private static final String QOS_CLASS = "/status/qosClass";

    private final Evidence evidence;
    private final Workload workload;
    private final String object;

    private UpdateCauses(Evidence evidence) {
        this.evidence = evidence;
        workload = evidence.workload();
        object = workload.kind().title() + " " + workload.name();
    }

    /** One cause for each immutable field that changes. If there is any, no other cause matters yet. */
    public static List<Cause> ofRefusedUpdate(Evidence evidence) {
        Map<String, List<ImmutableChange>> byField = new LinkedHashMap<>();
        for (Refusal refusal : evidence.assessment().admitted().refusals()) {
            if (refusal instanceof ImmutableChange change) {
                byField.computeIfAbsent(change.field(), unused -> new ArrayList<>())
                        .add(change);
            }
        }
        return byField.values().stream()
                .map(changes -> new UpdateCauses(evidence).of(changes, byField.keySet()))
                .toList();
    }

    /** Says how a resize is applied and, if it falls short, that only the pod's own node counts. */
    public static List<Cause> ofResize(Evidence evidence) {
        if (!evidence.assessment().submission().resizes(evidence.view())) {
            return List.of();
        }
        UpdateCauses causes = new UpdateCauses(evidence);
        Cause cause = Cause.of(Code.POD_RESIZE, evidence.field("containers"));
        String node = evidence.rules().nodeName();
        if (evidence.attempt().progress().pending() == null || node.isEmpty()) {
            return List.of(cause.saying("the pod already exists, and a plain kubectl apply cannot change its resources")
                    .hint("resize it with kubectl apply --server-side --force-conflicts --subresource resize")
                    .asNote(""));
        }
        return List.of(cause.involving(node)
                .saying("a running pod stays on its node, so it keeps its old size until %s has room for the new one"
                        .formatted(node))
                .hint(
                        "make room there and resize the pod with kubectl apply --server-side --force-conflicts --subresource resize, or delete the pod and apply again")
                .curedBy(fix -> fix.inCluster(
                        causes.deletion("") + " and apply again, so that the scheduler can choose another node",
                        causes::deleted)));
    }

    private Cause of(List<ImmutableChange> changes, Set<String> allFields) {
        ImmutableChange first = changes.stream()
                .min(Comparator.comparing(ImmutableChange::certainty))
                .orElseThrow();
        String values =
                Prose.list(changes.stream().map(this::describe).distinct().toList());
        String refuses = first.weight() == Refusal.Weight.LIKELY ? "probably refuses" : "refuses";
        String why = switch (first.certainty()) {
            case CERTAIN -> "";
            case UNTIL_EXPIRY ->
                "; the update is accepted once the stored Job has finished and its ttlSecondsAfterFinished has passed";
            case IF_SET_BEFORE ->
                "; this applies if the previous manifest set the field, because Helm and server-side apply then remove it";
            case UNLESS_ALTERED ->
                "; this does not apply if an admission controller caused the difference, or if the API server drops the field as unknown";
        };
        String steps = steps(changes, allFields);
        return Cause.of(
                        Code.IMMUTABLE_FIELD,
                        first.pointer().equals(QOS_CLASS) ? evidence.field("containers") : first.pointer())
                .saying("the API server %s the update: %s of %s is immutable, and %s%s"
                        .formatted(refuses, Cause.path(first.field()), object, values, why))
                .about(first.weight() == Refusal.Weight.LASTING ? Bound.ALL : null)
                .hint("keep the current value, or " + steps)
                .curedBy(fix -> {
                    if (KindSchemas.of(workload.kind()).hasImmutableTemplate()) {
                        // A Job or a pod is meant to be created again, so this step takes nothing from a fix to its
                        // manifest.
                        fix.inCluster(Fix.Rank.SUPPLY, deletion("") + " before you apply", this::deleted);
                    } else {
                        fix.inCluster(steps, this::deleted);
                        keepStored(changes, fix);
                    }
                });
    }

    private String describe(ImmutableChange change) {
        String subject = subject(change);
        if ("".equals(change.stored()) || "".equals(change.applied())) {
            return "".equals(change.stored())
                    ? subject + " is added" + (change.applied() == null ? "" : " as " + change.applied())
                    : subject + " is removed";
        }
        return subject + " changes"
                + (change.stored() == null || change.applied() == null
                        ? ""
                        : " from " + change.stored() + " to " + change.applied());
    }

    /** Names what differs, as seen from the immutable field. */
    private String subject(ImmutableChange change) {
        if (change.pointer().equals(QOS_CLASS)) {
            return "the QoS class";
        }
        String inner = change.pointer().substring(change.field().length());
        int afterIndex = inner.indexOf('/', 1);
        if (change.field().equals(StatefulSetSchema.CLAIMS) && afterIndex > 0) {
            return Cause.path(inner.substring(afterIndex)) + " of template " + claimName(change);
        }
        return inner.isEmpty() ? "its value" : Cause.path(inner);
    }

    private String claimName(ImmutableChange change) {
        String claim =
                change.field() + "/" + PatchOperation.steps(change.pointer()).get(2);
        return ManifestField.of(Objects.requireNonNull(workload.manifest()), claim + "/metadata/name")
                .text();
    }

    /** A StatefulSet that is deleted with {@code --cascade=orphan} leaves its pods running, and its successor adopts them. */
    private String steps(List<ImmutableChange> changes, Set<String> allFields) {
        if (KindSchemas.of(workload.kind()).hasImmutableTemplate()) {
            return deletion("") + " and apply again"
                    + (workload.isBarePod() ? "" : ", or give the new Job another name");
        }
        boolean hasOwnClaims = !workload.source().claims().isEmpty();
        if (allFields.contains(KindSchema.SELECTOR)) {
            return deletion("") + " and apply again, which stops all its pods in the meantime"
                    + (hasOwnClaims ? whatBecomesOfClaims() : "");
        }
        String orphaning = deletion(" --cascade=orphan") + ", which leaves its pods running, and apply again";
        for (ImmutableChange change : changes) {
            if (grows(change)) {
                return "expand each PersistentVolumeClaim %s-%s-N to %s with kubectl patch pvc, if its StorageClass allows that; then %s"
                        .formatted(claimName(change), workload.name(), change.applied(), orphaning);
            }
        }
        return orphaning
                + (allFields.contains(StatefulSetSchema.CLAIMS)
                        ? "; the existing PersistentVolumeClaims stay as they are"
                        : "");
    }

    private String whatBecomesOfClaims() {
        Workload stored = evidence.assessment().submission().previous();
        boolean deletesClaims = Stream.of(workload, stored)
                .anyMatch(version -> version != null
                        && version.manifest() != null
                        && ManifestField.of(version.manifest(), StatefulSetSchema.WHEN_DELETED)
                                .is("Delete"));
        return deletesClaims
                ? "; first set persistentVolumeClaimRetentionPolicy.whenDeleted to Retain, or its PersistentVolumeClaims are deleted too"
                : " and keeps their PersistentVolumeClaims";
    }

    private static boolean grows(ImmutableChange change) {
        String stored = change.stored();
        String applied = change.applied();
        return change.pointer().endsWith("/resources/requests/storage")
                && stored != null
                && applied != null
                && !stored.isEmpty()
                && !applied.isEmpty()
                && Quantity.parse(applied).exceeds(Quantity.parse(stored));
    }

    /** Not offered for a claim's size, which the author means to change, or for a claim that containers mount by name. */
    private void keepStored(List<ImmutableChange> changes, Remedies fix) {
        PatchBuilder patch = fix.patch();
        for (ImmutableChange change : changes) {
            String stored = change.stored();
            boolean isMounted = change.pointer().equals(StatefulSetSchema.CLAIMS)
                    || change.pointer().endsWith("/metadata/name");
            if (stored == null
                    || grows(change)
                    || isMounted
                    || change.field().equals(StatefulSetSchema.HISTORY_LIMIT)) {
                return;
            }
            if (stored.isEmpty()) {
                patch.remove(change.pointer());
                continue;
            }
            String value = stored.equals("\"\"") ? "" : stored;
            patch.set(change.pointer(), value);
            String labels = KindSchema.SELECTOR + "/matchLabels";
            if (change.pointer().startsWith(labels)) {
                patch.set(workload.source().labels() + change.pointer().substring(labels.length()), value);
            }
        }
        fix.concede(
                "keep " + Cause.path(changes.get(0).field()) + " as it is in the cluster",
                "the rest of the update is accepted",
                patch);
    }

    private String deletion(String flags) {
        return "run kubectl delete %s %s -n %s%s"
                .formatted(
                        workload.kind().title().toLowerCase(Locale.ROOT), workload.name(), workload.namespace(), flags);
    }

    /** The pods stay in the view, so that the engine frees their room and their quota. */
    private ClusterView deleted(ClusterView view) {
        Pod pod = view.find(workload.key(), Pod.class);
        return (pod == null ? view.edit().remove(workload.key()) : view.edit().put(pod.unbound(true))).build();
    }
}
