package io.schedlint.kube.usage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.document.json.InvalidFieldException;
import io.schedlint.document.json.Json;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.read.WatchedKinds;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads PodMetrics: one recent sample for each pod. They cannot be watched, and no verdict depends on them. */
public final class MetricsApi {
    private static final String VERSION = PodUse.KIND.group() + "/v1beta1";

    /** The API has no pages, so a larger cluster is asked a namespace at a time. */
    private static final int MOST_PODS_AT_ONCE = 5000;

    /** The fields that are kept besides kind and apiVersion. */
    public static final FieldAllowList FIELDS =
            FieldAllowList.of("metadata{name namespace} containers{name usage{cpu memory}}");

    private MetricsApi() {}

    /**
     * The view with a {@link PodUse} for each pod that has a sample, or the same view if the API does not answer.
     *
     * @param live null for a snapshot, which has its own samples
     */
    public static ClusterView addTo(ClusterView view, @Nullable Connection live) {
        try {
            return live == null ? view : read(view, live);
        } catch (IOException e) {
            return view;
        }
    }

    /** @throws IOException if the API is installed, and fails or refuses */
    public static ClusterView read(ClusterView view, Connection live) throws IOException {
        ViewEditor editor = view.edit();
        samples(view, live, editor::put);
        return editor.build();
    }

    static void samples(ClusterView view, Connection live, Consumer<PodUse> reader) throws IOException {
        list(
                live,
                view.pods().namespaces(),
                view.podCount(),
                item -> Optional.ofNullable(parse(item)).ifPresent(reader));
    }

    /** Passes on each PodMetrics as a snapshot saves it; none if the API is not installed. */
    public static void list(Connection live, Set<String> namespaces, int pods, Consumer<ObjectNode> reader)
            throws IOException {
        List<String> scopes = pods <= MOST_PODS_AT_ONCE
                ? List.of("")
                : namespaces.stream()
                        .sorted()
                        .map(name -> "/namespaces/" + URLEncoder.encode(name, StandardCharsets.UTF_8))
                        .toList();
        for (String scope : scopes) {
            boolean isServed = live.forEachItem("/apis/" + VERSION + scope + "/pods", item -> {
                if (FIELDS.trim(item) instanceof ObjectNode kept) {
                    reader.accept(Json.NODES
                            .objectNode()
                            .put("apiVersion", VERSION)
                            .put("kind", PodUse.KIND.title())
                            .setAll(kept));
                }
            });
            if (!isServed) {
                return;
            }
        }
    }

    public static boolean isSample(JsonNode object) {
        return object.path("kind").asText().equals(PodUse.KIND.title())
                && WatchedKinds.groupOf(object.path("apiVersion").asText()).equals(PodUse.KIND.group());
    }

    /** Null for a malformed sample. Reading it as an idle pod would suggest lowering the pod's requests. */
    public static @Nullable PodUse parse(JsonNode object) {
        try {
            Field sample = Field.strict(object);
            return new PodUse(
                    sample.at("/metadata/namespace").word("default"),
                    sample.at("/metadata/name").required().text(),
                    sample.get("containers")
                            .list(container -> new PodUse.Part(
                                    container.get("name").word(),
                                    container
                                            .at("/usage/cpu")
                                            .required()
                                            .quantity()
                                            .millis(),
                                    container
                                            .at("/usage/memory")
                                            .required()
                                            .quantity()
                                            .units())));
        } catch (InvalidFieldException e) {
            return null;
        }
    }
}
