package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.engine.kinds.schema.StatefulSetSchema;
import io.schedlint.engine.refusal.Refusal.ImmutableChange;
import io.schedlint.engine.refusal.Refusal.ImmutableChange.Certainty;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.ImmutableParts;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.ManifestField;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Finds the changes to immutable fields for which the API server would refuse a manifest. An admission review has none,
 * because the API server validates an update before it calls the webhook.
 */
public final class UpdateValidation {
    /** The annotations under which a tool replaces the object, or leaves it alone, instead of updating it. */
    private static final Map<String, Pattern> NOT_UPDATED = Map.of(
            "helm.sh/hook", Pattern.compile("\\S"),
            "argocd.argoproj.io/hook", Pattern.compile("\\S"),
            "argocd.argoproj.io/sync-options", Pattern.compile("Force=true"),
            "kustomize.toolkit.fluxcd.io/force", Pattern.compile("(?i)enabled"),
            "kustomize.toolkit.fluxcd.io/ssa", Pattern.compile("(?i)IfNotPresent|Ignore"),
            "kapp.k14s.io/update-strategy", Pattern.compile("replace|skip"));

    private static final String COMPLETIONS = "/spec/completions";
    private static final String PARALLELISM = "/spec/parallelism";

    /** The first minor version in which a StatefulSet may change its {@code revisionHistoryLimit}. */
    private static final int MUTABLE_HISTORY_LIMIT = 33;

    private UpdateValidation() {}

    /** @param stored the workload that the manifest updates */
    public static List<ImmutableChange> refusals(ClusterView view, Workload workload, Workload stored) {
        if (workload.isBarePod()) {
            PodUpdate update = PodUpdate.of(view, workload);
            return update == null ? List.of() : update.refusals();
        }
        Manifest applied = workload.manifest();
        Manifest before = stored.manifest();
        KindSchema schema = KindSchemas.of(workload.kind());
        if (applied == null || before == null || schema.immutableFields().isEmpty() || !isUpdate(view, workload)) {
            return List.of();
        }
        ImmutableParts parts = before.immutableParts();
        List<ImmutableChange> changes = new ArrayList<>();
        schema.immutableFields().stream()
                .filter(field -> !field.equals(StatefulSetSchema.HISTORY_LIMIT)
                        || view.version().minor() < MUTABLE_HISTORY_LIMIT)
                .forEach(field -> changes.addAll(changes(field, before, applied, parts)));
        if (schema.hasImmutableTemplate() && parts.isComplete()) {
            changes.addAll(JobTemplateUpdate.changes(view, workload, stored));
        }
        if (before.has("/spec/ttlSecondsAfterFinished")) {
            changes.replaceAll(change -> change.certainty() != Certainty.CERTAIN
                    ? change
                    : new ImmutableChange(
                            change.field(),
                            change.pointer(),
                            change.stored(),
                            change.applied(),
                            Certainty.UNTIL_EXPIRY));
        }
        return changes;
    }

    /** Whether the stored object is gone or going, so that the manifest creates a new one. */
    public static boolean isDeleted(ClusterView view, Workload workload) {
        Workload stored = view.workload(workload.key());
        return stored == null || stored.deleting();
    }

    static boolean isUpdate(ClusterView view, Workload workload) {
        Manifest manifest = workload.manifest();
        return manifest != null
                && !isDeleted(view, workload)
                && !workload.ignoredCodes().contains(Code.IMMUTABLE_FIELD.title())
                && NOT_UPDATED.entrySet().stream()
                        .noneMatch(annotation -> annotation
                                .getValue()
                                .matcher(ManifestField.of(
                                                manifest,
                                                "/metadata/annotations" + PatchOperation.step(annotation.getKey()))
                                        .text())
                                .find());
    }

    private static List<ImmutableChange> changes(
            String field, Manifest before, Manifest applied, ImmutableParts parts) {
        boolean isSelector = field.equals(KindSchema.SELECTOR);
        // An apply keeps a field that it leaves out, unless the apply before it set the field.
        boolean isCertain = applied.has(field) || parts.lastApplied().containsKey(field);
        if ((!isCertain && (isSelector || parts.origin() != ImmutableParts.Origin.MANAGED))
                || (isSelector && !before.has(field))
                || (field.equals(COMPLETIONS) && isElastic(before, applied))) {
            return List.of();
        }
        return FieldComparison.differences(field, before.at(field), applied.at(field)).stream()
                .filter(difference -> difference.stored() != null || parts.isComplete() || isSelector)
                .filter(difference ->
                        difference.applied() != null || !isSelector || parts.origin() != ImmutableParts.Origin.CREATED)
                .map(difference -> new ImmutableChange(
                        field,
                        difference.pointer(),
                        FieldComparison.text(difference.pointer(), difference.stored()),
                        FieldComparison.text(difference.pointer(), difference.applied()),
                        isCertain ? Certainty.CERTAIN : Certainty.IF_SET_BEFORE))
                .toList();
    }

    /** An Indexed Job may change its completions, to the same number as its parallelism. */
    private static boolean isElastic(Manifest before, Manifest applied) {
        return ManifestField.of(before, "/spec/completionMode").is("Indexed")
                && ManifestField.of(applied, COMPLETIONS)
                        .is(ManifestField.of(applied.has(PARALLELISM) ? applied : before, PARALLELISM)
                                .text());
    }
}
