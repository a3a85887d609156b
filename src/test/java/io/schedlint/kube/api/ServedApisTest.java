package io.schedlint.kube.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** The answers that a healthy API server does not give. SnapshotIT compares the usual one with Helm's. */
class ServedApisTest {
    @Test
    void anExtensionServerThatIsDownIsLeftOut() throws IOException {
        assertThat(discover(Map.of("/api", "{items: []}", "/apis", """
                        {items: [{metadata: {name: a.io}, versions: [{version: v1, resources: [{responseKind: {kind: A}}]}]},
                                 {metadata: {name: b.io}, versions: [{version: v1, freshness: Stale}]}]}""")))
                .isEqualTo(new ServedApis(List.of("a.io/v1", "a.io/v1/A"), true));
    }

    @Test
    void withoutAggregatedDiscoveryEachGroupVersionIsAsked() throws IOException {
        assertThat(discover(Map.of(
                        "/api", "{versions: [v1]}",
                        "/api/v1", "{resources: [{kind: Pod}]}",
                        "/apis", "{groups: [{versions: [{groupVersion: a.io/v1}, {groupVersion: a.io/v2}]}]}",
                        "/apis/a.io/v1", "{resources: [{kind: A}]}")))
                .isEqualTo(new ServedApis(List.of("v1", "v1/Pod", "a.io/v1", "a.io/v1/A", "a.io/v2"), true));
    }

    @Test
    void aRefusalIsNotAnEmptyList() throws IOException {
        assertThat(discover(Map.of("/api", "{versions: [v1]}"))).isNull();
    }

    private static @Nullable ServedApis discover(Map<String, String> documents) throws IOException {
        return ServedApis.discover(path -> {
            if (!documents.containsKey(path)) {
                throw new ApiException(503, MissingNode.getInstance(), null);
            }
            return TestDocuments.parse(TestDocuments.json(new Yaml().load(documents.get(path))));
        });
    }
}
