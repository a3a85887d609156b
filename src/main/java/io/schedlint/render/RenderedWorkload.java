package io.schedlint.render;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.manifest.ManifestLocation;

/** @param index among the workloads of its rendering, which finds it again in another: a chart may make up names */
public record RenderedWorkload(int index, JsonNode document, ManifestLocation origin) {
    public String kind() {
        return document.path("kind").asText();
    }

    public String name() {
        return document.at("/metadata/name").asText();
    }
}
