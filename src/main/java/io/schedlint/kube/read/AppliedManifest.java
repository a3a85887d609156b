package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.json.Field;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Fingerprint;
import io.schedlint.model.workload.ImmutableParts;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Typo;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A manifest as it will be stored when it is applied over a live workload: with the fields that other tools added to
 * the live template. Fixes still patch the manifest as it is written.
 */
public final class AppliedManifest implements Manifest {
    private final JsonManifest written;
    private final JsonManifest merged;
    private final UnaryOperator<Workload> apply;

    private AppliedManifest(JsonManifest written, JsonManifest merged, UnaryOperator<Workload> apply) {
        this.written = written;
        this.merged = merged;
        this.apply = apply;
    }

    /** @param hooks Helm's hooks, which are deleted and created again, and so keep nothing */
    public static List<ClusterObject> over(ClusterView cluster, List<ClusterObject> input, Set<ObjectKey> hooks) {
        return input.stream()
                .map(object -> object instanceof Workload workload && !hooks.contains(object.key())
                        ? over(cluster, workload)
                        : object)
                .toList();
    }

    /** Returns the workload as it is, unless it updates one to which other tools have added fields. */
    static Workload over(ClusterView cluster, Workload workload) {
        Workload stored = cluster.find(workload.key(), Workload.class);
        ForeignFields foreign = stored == null ? null : ForeignFields.of(stored);
        WatchedKind watched = KindSet.under(cluster.settings()).find(workload.kind());
        if (stored == null
                || foreign == null
                || watched == null
                || !(stored.manifest() instanceof JsonManifest live)
                || !(workload.manifest() instanceof JsonManifest written)) {
            return workload;
        }
        KindSchema kind = Objects.requireNonNull(watched.workloadKind());
        ObjectKey key = workload.key();
        JsonNode document = foreign.asSent(kind, written.document());
        Fingerprint digest = foreign.areAllThatDiffers(kind, key, document) ? live.digest() : written.digest();
        foreign.in(kind, live.document()).forEach(field -> field.addTo(document));
        Manifest manifest = new AppliedManifest(
                written, new JsonManifest(kind, key, document, digest, true), patched -> over(cluster, patched));
        Workload applied = Workloads.read(
                NormalizedWorkload.of(kind, key, Field.lenient(document, fault -> {})),
                key,
                digest,
                manifest,
                Interner.NONE);
        // Only the first reading of the file notices a value that a later version of Kubernetes may accept.
        return workload.podSets().get(0).template().unmodelled().stream()
                .filter(found -> found.reach() == Unmodelled.Reach.UNKNOWN_VALUE)
                .findFirst()
                .map(applied::with)
                .orElse(applied);
    }

    @Override
    public @Nullable Object at(String pointer) {
        return merged.at(pointer);
    }

    @Override
    public boolean has(String pointer) {
        return written.has(pointer);
    }

    @Override
    public @Nullable Workload patched(List<PatchOperation> patch) {
        Workload patched = written.patched(patch);
        return patched == null ? null : apply.apply(patched);
    }

    @Override
    public List<Typo> typos(PodSet.Source source) {
        return written.typos(source);
    }

    @Override
    public ImmutableParts immutableParts() {
        return written.immutableParts();
    }
}
