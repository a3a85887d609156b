package io.schedlint.webhook.review;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.kube.InputException;
import io.schedlint.kube.json.Field;
import io.schedlint.kube.read.SubmittedObjects;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Scaler;
import io.schedlint.model.workload.Workload;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a review asks to create or change, as the engine takes it.
 *
 * @param scaler the autoscaler under review, which is judged by what it does to its workload
 */
record Target(
        Workload workload,
        @Nullable Workload previous,
        @Nullable Scaler scaler) {

    /** The kind of workload under review; null for a review that has no bearing on scheduling. */
    static @Nullable Kind kindOf(ReviewRequest request) {
        if (!request.operation().equals("CREATE") && !isUpdate(request)) {
            return null;
        }
        if (isScale(request)) {
            return WorkloadKinds.ALL.stream()
                    .filter(kind -> kind.hasScale()
                            && kind.plural().equals(request.resource())
                            && kind.kind().group().equals(request.resourceGroup()))
                    .map(WorkloadKind::kind)
                    .findFirst()
                    .orElse(null);
        }
        WatchedKind watched = WatchedKinds.find(request.group() + "/", request.kind());
        return watched != null
                        && (watched.workloadKind() != null || Scaler.KINDS.contains(watched.kind()))
                        && request.subResource().isEmpty()
                ? watched.kind()
                : null;
    }

    static boolean isUpdate(ReviewRequest request) {
        return request.operation().equals("UPDATE");
    }

    static boolean isScale(ReviewRequest request) {
        return request.subResource().equals("scale");
    }

    /**
     * Null for a scale or an autoscaler of a workload that the view does not hold yet.
     *
     * @throws InputException if an object is not one that Kubernetes would take
     */
    static @Nullable Target of(Kind kind, ReviewRequest request, ClusterView view) {
        if (!request.object().isObject()
                || (isUpdate(request) && !request.oldObject().isObject())) {
            throw new InputException("the review lacks its object");
        }
        if (Scaler.KINDS.contains(kind)) {
            return ofScaler(request, view);
        }
        if (isScale(request)) { // A Scale has no template.
            Workload stored = view.workload(new ObjectKey(kind, request.namespace(), request.name()));
            return stored == null
                    ? null
                    : new Target(
                            stored.scaledTo(replicas(request.object())),
                            stored.scaledTo(replicas(request.oldObject())),
                            null);
        }
        String namespace = request.namespace();
        return new Target(
                SubmittedObjects.workload(WatchedKinds.of(kind), request.object(), namespace),
                isUpdate(request)
                        ? SubmittedObjects.workload(WatchedKinds.of(kind), request.oldObject(), namespace)
                        : null,
                null);
    }

    private static @Nullable Target ofScaler(ReviewRequest request, ClusterView view) {
        if (!(SubmittedObjects.read(request.object(), request.namespace()) instanceof Scaler scaler)
                || !WorkloadKinds.of(scaler.target().kind()).hasScale()) {
            return null;
        }
        Workload stored = view.workload(scaler.target());
        if (stored == null) {
            return null;
        }
        int now = Objects.requireNonNullElse(stored.replicas(), 1);
        int before = isUpdate(request)
                        && SubmittedObjects.read(request.oldObject(), request.namespace()) instanceof Scaler old
                        && old.target().equals(scaler.target())
                ? old.applyTo(now)
                : now;
        return new Target(
                stored.scaledTo(scaler.applyTo(now)).ignoring(scaler.ignoredCodes()), stored.scaledTo(before), scaler);
    }

    /** The view once the object under review is stored. */
    ClusterView on(ClusterView view) {
        return scaler == null ? view : view.edit().put(scaler).build();
    }

    /** A Scale leaves a zero out. */
    static int replicas(JsonNode scale) {
        return Field.strict(scale).get("spec").get("replicas").count(0);
    }

    Submission submission() {
        return previous == null ? Submission.create(workload) : Submission.update(workload, previous);
    }

    boolean asksForNothingNew() {
        return previous != null && Updates.asksForNothingNew(submission());
    }
}
