package io.schedlint.render;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.manifest.ManifestLocation;

/** @param index its position among the rendered workloads; it identifies it, since a chart may randomize names */
public record RenderedWorkload(int index, JsonNode document, ManifestLocation origin) {
    public String kind() {
        return document.path("kind").asText();
    }

    public String name() {
        return document.at("/metadata/name").asText();
    }
}
