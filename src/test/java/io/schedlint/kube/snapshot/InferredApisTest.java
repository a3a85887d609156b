package io.schedlint.kube.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.kube.api.ServedApis;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.testing.Io;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

class InferredApisTest {
    private static final String FILE = """
            {apiVersion: v1, kind: List, items: [
              {apiVersion: v1, kind: Node, metadata: {name: a}, status: {nodeInfo: {kubeletVersion: v1.33.1}}},
              {apiVersion: route.openshift.io/v1, kind: Route, metadata: {name: web}},
              {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
               spec: {group: example.com, names: {kind: Widget}, versions: [{name: v1, served: true}, {name: v0, served: false}]}}]}""";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a stable kind                     | policy/v1/PodDisruptionBudget    | true
            a kind that came in this version  | networking.k8s.io/v1/ServiceCIDR | true
            a group of a later version        | resource.k8s.io/v1               | false
            the group version of an object    | route.openshift.io/v1            | true
            the kind of an object             | route.openshift.io/v1/Route      | true
            the kind of a CRD                 | example.com/v1/Widget            | true
            a version that is not served      | example.com/v0                   | false
            a list is no kind                 | v1/List                          | false
            """)
    void aFileThatListsNoApisShowsSome(String rule, String name, boolean isServed, @TempDir Path folder) {
        for (String text : List.of(FILE, TestDocuments.json(new Yaml().load(FILE)))) {
            ServedApis apis = SnapshotReader.load(
                            Io.write(folder.resolve("cluster"), text),
                            new LoadedCluster.Builder(ClusterSettings.DEFAULTS, kind -> {}))
                    .apis();
            assertThat(apis.isComplete()).isFalse();
            assertThat(apis.names().contains(name)).isEqualTo(isServed);
        }
    }
}
