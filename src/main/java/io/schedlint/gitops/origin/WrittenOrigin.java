package io.schedlint.gitops.origin;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.model.Lazy;
import io.schedlint.render.SourceLine;
import io.schedlint.render.kustomize.Fragment;
import io.schedlint.render.kustomize.Fragment.Reach;
import io.schedlint.render.kustomize.Layers;
import io.schedlint.render.kustomize.YamlDocuments;
import java.util.List;
import java.util.function.Supplier;

/** A tree that is written in a file, and perhaps patched in others. */
public final class WrittenOrigin implements Origin {
    private final JsonNode tree;
    private final Supplier<List<Fragment>> fragments;
    private final Supplier<SourceLine> otherwise;

    /** @param otherwise the line for what no fragment holds */
    WrittenOrigin(JsonNode tree, Supplier<List<Fragment>> fragments, Supplier<SourceLine> otherwise) {
        this.tree = tree;
        this.fragments = new Lazy<>(fragments);
        this.otherwise = otherwise;
    }

    /** A file of values or parameters. */
    public static Origin ofFile(ManifestFile file, JsonNode tree) {
        return new WrittenOrigin(
                tree,
                () -> YamlDocuments.in(file).stream().map(Fragment::whole).toList(),
                () -> SourceLine.in(file, 1));
    }

    /** One of the objects in a file of manifests. */
    public static Origin ofManifest(ManifestFile file, JsonNode object, int line) {
        return new WrittenOrigin(
                object,
                () -> YamlDocuments.in(file).stream()
                        .filter(document -> document.line() == line)
                        .map(Fragment::whole)
                        .toList(),
                () -> SourceLine.in(file, line));
    }

    /** An object that Kustomize has built for an installer. */
    public static Origin ofBuilt(Supplier<Layers> layers, JsonNode object, Supplier<SourceLine> installer) {
        Origin written = new WrittenOrigin(object, () -> layers.get().of(object), installer);
        return field -> {
            Place place = written.find(field);
            boolean isPatched =
                    place.field() != null && !place.field().written().isMissingNode();
            Layers.Generated generated =
                    field.size() == 2 && !isPatched ? layers.get().generated(object, field.get(1)) : null;
            return generated == null ? place : new Place(generated.line(), null, generated.documents());
        };
    }

    @Override
    public Place find(List<String> field) {
        List<Fragment> all = fragments.get();
        // Every patch has a spec, so that alone does not make it the place for a field that nothing sets.
        Reach writer = Fragment.writer(all, tree, field, false);
        if (!all.isEmpty() && (field.isEmpty() || (writer != null && writer.depth() <= 1 && field.size() > 1))) {
            writer = Fragment.writer(all.subList(0, 1), tree, field, false);
        }
        if (writer == null) {
            return Place.at(otherwise.get());
        }
        return field.size() < writer.fragment().target().size() ? Place.at(writer.place()) : Place.of(writer);
    }
}
