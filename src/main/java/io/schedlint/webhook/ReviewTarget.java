package io.schedlint.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Field;
import io.schedlint.engine.BorrowedTemplates;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.kube.live.OwnerReference;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.SubmittedObjects;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Scaler;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a review asks to create or change, in the form that the engine takes.
 *
 * @param scaler the autoscaler under review, which is judged by what it does to its workload
 * @param owner the custom resource, or else the controller, that it was created for; null if it has none
 */
record ReviewTarget(
        Workload workload,
        @Nullable Workload previous,
        @Nullable Scaler scaler,
        @Nullable OwnerReference owner) {

    /** The kind of workload under review; null for a review that has no bearing on scheduling. */
    static @Nullable WatchedKind kindOf(KindSet kinds, ReviewRequest request) {
        if (!request.operation().equals("CREATE") && !isUpdate(request)) {
            return null;
        }
        if (isScale(request)) {
            return kinds.all().stream()
                    .filter(kind -> kind.workloadKind() != null
                            && kind.workloadKind().hasScale()
                            && kind.plural().equals(request.resource())
                            && kind.kind().group().equals(request.resourceGroup()))
                    .findFirst()
                    .orElse(null);
        }
        WatchedKind watched = kinds.find(new Kind(request.group(), request.kind()));
        return watched != null
                        && (watched.workloadKind() != null || Scaler.KINDS.contains(watched.kind()))
                        && request.subResource().isEmpty()
                ? watched
                : null;
    }

    static boolean isUpdate(ReviewRequest request) {
        return request.operation().equals("UPDATE");
    }

    static boolean isScale(ReviewRequest request) {
        return request.subResource().equals("scale");
    }

    /**
     * Returns null for a Scale or an autoscaler whose workload is not in the view yet.
     *
     * @throws InputException if an object is not one that Kubernetes would accept
     */
    static @Nullable ReviewTarget of(WatchedKind watched, ReviewRequest request, ClusterView view) {
        Kind kind = watched.kind();
        if (!request.object().isObject()
                || (isUpdate(request) && !request.oldObject().isObject())) {
            throw new InputException("the AdmissionReview contains no object");
        }
        if (Scaler.KINDS.contains(kind)) {
            return ofScaler(request, view);
        }
        if (isScale(request)) { // A Scale has no template.
            Workload stored = view.workload(new ObjectKey(kind, request.namespace(), request.name()));
            return stored == null
                    ? null
                    : new ReviewTarget(
                            stored.scaledTo(replicas(request.object())),
                            stored.scaledTo(replicas(request.oldObject())),
                            null,
                            null);
        }
        String namespace = request.namespace();
        Workload workload = SubmittedObjects.workload(watched, request.object(), namespace);
        // The custom resource's ignore annotation applies, since users can annotate only what they wrote.
        Workload resource = Owners.customResource(view, workload);
        Submission written = new Submission(
                resource == null ? workload : workload.ignoring(resource.ignoredCodes()),
                isUpdate(request) ? SubmittedObjects.workload(watched, request.oldObject(), namespace) : null,
                false,
                false);
        Submission judged = BorrowedTemplates.forBorrower(view, written, Set.of());
        return new ReviewTarget(
                judged.workload(),
                judged.previous(),
                null,
                resource == null ? OwnerReference.controllerOf(request.object()) : OwnerReference.to(resource.key()));
    }

    private static @Nullable ReviewTarget ofScaler(ReviewRequest request, ClusterView view) {
        if (!(SubmittedObjects.read(KindSet.BUILT_IN, request.object(), request.namespace())
                instanceof Scaler scaler)) {
            return null;
        }
        Workload stored = view.workload(scaler.target());
        if (stored == null || !stored.hasScale()) {
            return null;
        }
        int now = Objects.requireNonNullElse(stored.replicas(), 1);
        int before = isUpdate(request)
                        && SubmittedObjects.read(KindSet.BUILT_IN, request.oldObject(), request.namespace())
                                instanceof Scaler old
                        && old.target().equals(scaler.target())
                ? old.applyTo(now)
                : now;
        return new ReviewTarget(
                stored.scaledTo(scaler.applyTo(now)).ignoring(scaler.ignoredCodes()),
                stored.scaledTo(before),
                scaler,
                null);
    }

    /** The view once the object under review is stored. */
    ClusterView on(ClusterView view) {
        return scaler == null ? view : view.edit().put(scaler).build();
    }

    /** A Scale omits {@code replicas} when it is zero. */
    static int replicas(JsonNode scale) {
        return Field.strict(scale).get("spec").get("replicas").count(0);
    }

    Submission submission() {
        return previous == null ? Submission.create(workload) : Submission.update(workload, previous);
    }

    /** Once Kueue has admitted a custom resource, it holds the quota while the operator creates or starts workloads. */
    boolean isMadeForQueuedResource(ClusterView view) {
        Workload resource = Owners.customResource(view, workload);
        return resource != null
                && resource.podSets().stream()
                        .flatMap(set -> set.template().unmodelled().stream())
                        .anyMatch(found -> found.reach() == Unmodelled.Reach.QUEUED);
    }

    boolean asksForNothingNew() {
        return previous != null && Updates.asksForNothingNew(submission());
    }
}
