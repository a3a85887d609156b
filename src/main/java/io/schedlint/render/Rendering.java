package io.schedlint.render;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.schedlint.edit.Excerpt;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.kube.manifest.ManifestLocation;
import io.schedlint.kube.read.KindSet;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The output of Helm or Kustomize, or of a whole GitOps repository, read as a release.
 *
 * @param coverage null unless it is a GitOps repository
 * @param confidential the objects that were rendered with a value that came from a Secret
 */
public record Rendering(
        Bundle bundle,
        List<Bundle.Entry> workloads,
        Inventory inventory,
        @Nullable Coverage coverage,
        Set<ObjectKey> confidential) {
    private static final Set<Kind> LIMITS = Set.of(Kind.RESOURCE_QUOTA, Kind.LIMIT_RANGE, Kind.NODE_POOL);

    static Rendering of(KindSet kinds, String text, String namespace) {
        Bundle bundle = new Bundle(kinds, namespace);
        bundle.addText(new ManifestFile("<rendered>", null, text));
        return of(bundle, Inventory.EMPTY, null, Set.of());
    }

    public static Rendering of(
            Bundle bundle, Inventory inventory, @Nullable Coverage coverage, Set<ObjectKey> confidential) {
        List<Bundle.Entry> workloads = bundle.entries().stream()
                .filter(entry -> entry.object() instanceof Workload)
                .toList();
        return new Rendering(bundle, workloads, inventory, coverage, confidential);
    }

    /** The same, for manifests that Helm installs. */
    public Rendering asHelmRelease() {
        return new Rendering(bundle, workloads, Inventory.ofHelmRelease(bundle), coverage, confidential);
    }

    /** The objects that Helm, Flux or Argo CD deletes when the input changes from this one to another. */
    public Set<ObjectKey> deletedBy(Rendering after) {
        return inventory.deletedBy(after.inventory);
    }

    /** Whether a workload's findings could show a value from a Secret: its own, or that of a limit that it is held against. */
    public boolean mayShowSecret(ObjectKey workload) {
        return confidential.contains(workload)
                || confidential.stream()
                        .anyMatch(key -> LIMITS.contains(key.kind())
                                && (key.namespace().isEmpty() || key.namespace().equals(workload.namespace())));
    }

    public RenderedWorkload workload(int index) {
        ManifestLocation origin = workloads.get(index).origin();
        return new RenderedWorkload(index, new Excerpt(origin).document(), origin);
    }

    /** The JSON Pointer of a workload's first pod spec. */
    public String podSpec(int index) {
        return ((Workload) workloads.get(index).object())
                .podSets()
                .get(0)
                .source()
                .spec();
    }

    /** The same workload as one from another rendering; a missing node if it is gone. */
    public JsonNode counterpart(RenderedWorkload other) {
        boolean there = other.index() < workloads.size()
                && workloads
                        .get(other.index())
                        .origin()
                        .template()
                        .equals(other.origin().template());
        return there ? workload(other.index()).document() : MissingNode.getInstance();
    }
}
