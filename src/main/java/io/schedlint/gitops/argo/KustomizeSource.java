package io.schedlint.gitops.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.build.KustomizeBuild;
import io.schedlint.gitops.build.Manifests;
import io.schedlint.gitops.controller.RenderContext;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.render.Trees;
import io.schedlint.render.kustomize.KustomizeInputs;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes an Application's {@code kustomize} block into the kustomization, as {@code kustomize edit} does, and builds it. */
final class KustomizeSource {
    /** Such as {@code old=registry:5000/new:tag} or {@code name@sha256:...}. */
    private static final Pattern IMAGE = Pattern.compile("(?:([^=]+)=)?(.+?)(?::([^:/@]+))?(?:@(.+))?");

    private KustomizeSource() {}

    static Manifests render(ApplicationSource source, Path folder, RenderContext context) {
        JsonNode block = source.fields().path("kustomize");
        Origin origin = source.origin().below("kustomize");
        ObjectNode fields = KustomizeInputs.read(context.repository(), folder);
        KustomizeBuild build = new KustomizeBuild(context.repository(), folder, fields);
        for (String field : List.of("namePrefix", "nameSuffix", "namespace")) {
            build.set(field, block.path(field));
        }
        block.path("images").forEach(image -> build.merge("images", image(image.asText())));
        for (String index : Trees.steps(block.path("replicas"))) {
            JsonNode replicas = block.at("/replicas/" + index);
            if (!replicas.path("count").asText().matches("\\d{1,9}")) {
                throw new InputException(
                        "the count of " + replicas.path("name").asText() + " under kustomize.replicas is not a number");
            }
            build.setReplicas(
                    replicas.path("name").asText(),
                    replicas.path("count").asLong(),
                    origin.below("replicas", index, "count"));
        }
        if (!block.path("commonLabels").isEmpty()) {
            build.append(
                    "labels",
                    Json.NODES
                            .objectNode()
                            .put(
                                    "includeSelectors",
                                    !block.path("labelWithoutSelector").asBoolean())
                            .put(
                                    "includeTemplates",
                                    block.path("labelIncludeTemplates").asBoolean())
                            .set("pairs", block.path("commonLabels")));
        }
        build.set("commonAnnotations", Trees.merged(fields.path("commonAnnotations"), block.path("commonAnnotations")));
        build.addPatchesAndComponents(block, origin);
        return build.run(
                context.builder(),
                ApplicationSource.namespace(source.application()),
                source.application().origin()::definition);
    }

    private static JsonNode image(String text) {
        Matcher parts = IMAGE.matcher(text);
        if (!parts.matches()) {
            throw new InputException("kustomize.images has an empty entry");
        }
        ObjectNode image =
                Json.NODES.objectNode().put("name", Objects.requireNonNullElse(parts.group(1), parts.group(2)));
        return image.put("newName", parts.group(1) == null ? null : parts.group(2))
                .put("newTag", parts.group(3))
                .put("digest", parts.group(4));
    }
}
