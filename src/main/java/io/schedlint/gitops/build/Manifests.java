package io.schedlint.gitops.build;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.text.Documents;
import io.schedlint.gitops.origin.WrittenOrigin;
import io.schedlint.kube.manifest.ManifestFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * What an installer renders.
 *
 * @param omissions for each part that could not be rendered, the reason
 */
public record Manifests(List<RenderedObject> objects, List<String> omissions) {
    public static Manifests of(List<RenderedObject> objects) {
        return new Manifests(objects, List.of());
    }

    public static Manifests none(String reason) {
        return new Manifests(List.of(), List.of(reason));
    }

    public Manifests map(UnaryOperator<RenderedObject> change) {
        return new Manifests(objects.stream().map(change).toList(), omissions);
    }

    public Manifests filter(Predicate<RenderedObject> keeps) {
        return new Manifests(objects.stream().filter(keeps).toList(), omissions);
    }

    public static Manifests join(List<Manifests> parts) {
        return new Manifests(
                parts.stream().flatMap(part -> part.objects.stream()).toList(),
                parts.stream().flatMap(part -> part.omissions.stream()).toList());
    }

    /** The Kubernetes objects in a file. Other documents, such as values, are passed over. */
    public static Manifests in(ManifestFile file, String namespace) {
        List<RenderedObject> objects = new ArrayList<>();
        Documents.each(file.text(), file.name(), document -> {
            if (isObject(document.value())) {
                objects.add(new RenderedObject(
                        document.value(),
                        namespace,
                        WrittenOrigin.ofManifest(file, document.value(), document.line())));
            }
        });
        return of(objects);
    }

    static boolean isObject(JsonNode document) {
        return document.has("kind")
                && document.has("apiVersion")
                && !document.path("kind").asText().equals("List")
                && !document.path("items").isArray();
    }
}
