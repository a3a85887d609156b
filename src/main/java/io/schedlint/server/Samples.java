package io.schedlint.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.Kind;
import io.schedlint.model.settings.ClusterSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A bundled cluster and manifests to apply to it, for the demo and for warming up. */
public final class Samples {
    /** @param warnings one sentence about what the manifest demonstrates */
    public record Sample(String warnings, JsonNode manifest) {
        public String name() {
            return manifest.path("metadata").path("name").asText();
        }

        public String namespace() {
            return manifest.path("metadata").path("namespace").asText();
        }

        public Kind kind() {
            return new Kind(
                    WatchedKinds.groupOf(manifest.path("apiVersion").asText()),
                    manifest.path("kind").asText());
        }

        /** The AdmissionReview that the API server sends when a person creates this manifest. */
        public byte[] review() {
            ObjectNode review = Json.NODES
                    .objectNode()
                    .put("apiVersion", "admission.k8s.io/v1")
                    .put("kind", "AdmissionReview");
            ObjectNode request = review.putObject("request")
                    .put("uid", "sample-" + name())
                    .put("operation", "CREATE")
                    .put("dryRun", false)
                    .put("namespace", namespace())
                    .put("name", name());
            request.putObject("kind").put("group", kind().group()).put("kind", kind().title());
            request.putObject("userInfo").put("username", "demo");
            request.set("object", manifest);
            return Json.bytes(review);
        }
    }

    private Samples() {}

    public static ClusterView cluster() {
        return SnapshotReader.read(text("cluster.yaml"), ClusterSettings.DEFAULTS);
    }

    public static List<Sample> manifests() {
        List<Sample> samples = new ArrayList<>();
        for (JsonNode sample :
                Documents.single(text("manifests.yaml"), "samples").value().path("samples")) {
            samples.add(new Sample(sample.path("story").asText(), sample.path("manifest")));
        }
        return samples;
    }

    private static String text(String file) {
        try (InputStream bytes = Objects.requireNonNull(Samples.class.getResourceAsStream("/sample/" + file))) {
            return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
