package io.schedlint.kube.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The APIs of a cluster, as Helm's {@code .Capabilities.APIVersions} holds them.
 *
 * @param names sorted; each is a group version, such as {@code apps/v1}, or a kind in one, such as {@code apps/v1/Scale}
 * @param isComplete false if they were inferred from a file, so that the cluster may serve others too
 */
public record ServedApis(List<String> names, boolean isComplete) {
    private static final String AGGREGATED =
            "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList," + Connection.JSON;

    public ServedApis {
        names = List.copyOf(new TreeSet<>(names));
    }

    /** Asks the discovery API. Returns null if the server refuses, or its answer is not a discovery document. */
    public static @Nullable ServedApis discover(Connection connection) throws IOException {
        return discover(path -> connection.get(path, AGGREGATED));
    }

    static @Nullable ServedApis discover(Discovery.Source source) throws IOException {
        SortedSet<String> names = new TreeSet<>();
        try {
            for (String root : List.of("/api", "/apis")) {
                JsonNode document = source.get(root);
                document.path("items").forEach(group -> addAggregated(group, names));
                // A proxy in between may drop the Accept header, and then each group version has its own document.
                for (JsonNode version : document.path("versions")) {
                    addListed(source, root, version.asText(), names);
                }
                for (JsonNode group : document.path("groups")) {
                    for (String version : group.path("versions").findValuesAsText("groupVersion")) {
                        addListed(source, root, version, names);
                    }
                }
            }
        } catch (ApiException e) {
            return null;
        }
        return names.isEmpty() ? null : new ServedApis(List.copyOf(names), true);
    }

    private static void addAggregated(JsonNode group, Set<String> names) {
        String name = group.at("/metadata/name").asText();
        for (JsonNode version : group.path("versions")) {
            // Helm leaves out an extension API server that does not answer.
            if (!version.path("freshness").asText().equals("Stale")) {
                String groupVersion = (name.isEmpty() ? "" : name + "/")
                        + version.path("version").asText();
                add(groupVersion, version.findValuesAsText("kind"), names);
            }
        }
    }

    private static void addListed(Discovery.Source source, String root, String groupVersion, Set<String> names)
            throws IOException {
        List<String> kinds;
        try {
            kinds = source.get(root + "/" + groupVersion).path("resources").findValuesAsText("kind");
        } catch (ApiException e) {
            kinds = List.of();
        }
        add(groupVersion, kinds, names);
    }

    /** Adds the names under which a chart asks for a group version and for each of its kinds. */
    public static void add(String groupVersion, List<String> kinds, Set<String> names) {
        names.add(groupVersion);
        kinds.stream().filter(kind -> !kind.isEmpty()).forEach(kind -> names.add(groupVersion + "/" + kind));
    }
}
