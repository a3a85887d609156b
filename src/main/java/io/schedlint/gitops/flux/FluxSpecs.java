package io.schedlint.gitops.flux;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.kube.manifest.Placeholders;
import io.schedlint.model.ObjectKey;
import io.schedlint.render.Trees;
import java.util.List;
import java.util.Set;

/** Reads the fields that Kustomizations and HelmReleases share. */
final class FluxSpecs {
    private FluxSpecs() {}

    /** @throws InputException if a variable with an unknown value is in any field of the spec but these */
    static void requireKnown(RenderedObject object, Set<String> exempt) {
        for (Placeholders.Found variable : Placeholders.all(object.spec())) {
            if (object.lacks(variable) && !exempt.contains(variable.path().get(0))) {
                throw new InputException("spec.%s of %s contains ${%s}, whose value is not known"
                        .formatted(String.join(".", variable.path()), object.title(), variable.variable()));
            }
        }
    }

    static String destination(RenderedObject installer) {
        return installer.spec().has("kubeConfig") ? "the cluster in the kubeConfig of " + installer.title() : "";
    }

    static List<ObjectKey> dependsOn(RenderedObject installer) {
        return installer
                .spec()
                .path("dependsOn")
                .valueStream()
                .map(entry -> new ObjectKey(
                        installer.kind(),
                        entry.path("namespace").asText(installer.namespace()),
                        entry.path("name").asText()))
                .toList();
    }

    /** Adds {@code commonMetadata} to an object's own labels and annotations. */
    static RenderedObject withCommonMetadata(RenderedObject object, RenderedObject installer) {
        JsonNode common = installer.spec().path("commonMetadata");
        return common.isObject()
                ? object.with(
                        Trees.merged(object.document(), Json.NODES.objectNode().set("metadata", common)))
                : object;
    }
}
