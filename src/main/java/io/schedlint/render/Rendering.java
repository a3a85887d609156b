package io.schedlint.render;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.schedlint.edit.Excerpt;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.kube.manifest.ManifestLocation;
import io.schedlint.kube.read.KindSet;
import io.schedlint.model.workload.Workload;
import java.util.List;

/** The output of Helm or Kustomize, read as a release. */
public record Rendering(Bundle bundle, List<Bundle.Entry> workloads) {
    static Rendering of(KindSet kinds, String text, String namespace) {
        Bundle bundle = new Bundle(kinds, namespace);
        bundle.addText(new ManifestFile("<rendered>", null, text));
        return new Rendering(
                bundle,
                bundle.entries().stream()
                        .filter(entry -> entry.object() instanceof Workload)
                        .toList());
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
