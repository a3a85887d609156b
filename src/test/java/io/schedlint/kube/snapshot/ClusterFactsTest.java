package io.schedlint.kube.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schedlint.cluster.ClusterView;
import io.schedlint.config.SettingsFile;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.kube.live.Listing;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.read.KindSet;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.Moment;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Scenario;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The time, the version and the kinds that were read. */
class ClusterFactsTest {
    private static final String GPU_NODE =
            "{apiVersion: v1, kind: Node, metadata: {name: a, creationTimestamp: '2020-01-01T12:00:00Z', labels: {nvidia.com/gpu.present: 'true'}}, status: {allocatable: {cpu: 4, pods: 9}}}";
    private static final String CLAIM = """
            {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: disk.example},
            {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: disk.example}},
            {apiVersion: v1, kind: PersistentVolumeClaim, spec: {storageClassName: fast},
             metadata: {name: data, namespace: shop, creationTimestamp: '2020-01-01T14:00:00Z'}}""";
    private static final String WANTS_GPU = "limits: {nvidia.com/gpu: 1}";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a new node's driver may yet start     | time: '2020-01-01T12:59:00Z' | false | WAITS
            after an hour it will not             | time: '2020-01-01T13:01:00Z' | false | NEVER
            without a time the node may be new    | ""                           | false | WAITS
            unless the file holds a later object  | ""                           | true  | NEVER
            """)
    void aNodesAgeGoesByTheSnapshot(String rule, String facts, boolean hasLaterObject, Verdict verdict) {
        assertThat(verdict(view(GPU_NODE + (hasLaterObject ? "," + CLAIM : ""), facts, ""), WANTS_GPU))
                .isEqualTo(verdict);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a new claim is about to be bound      | time: '2020-01-01T14:01:00Z' | SCHEDULABLE
            an older one is stuck                 | time: '2020-01-01T14:03:00Z' | WAITS
            without a time it may be old          | ""                           | WAITS
            """)
    void aClaimsAgeGoesByTheSnapshot(String rule, String facts, Verdict verdict) {
        assertThat(verdict(
                        view(GPU_NODE + "," + CLAIM, facts, ""),
                        "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"))
                .isEqualTo(verdict);
    }

    @Test
    void aViewInWhichOnlyTimePassesSeesANodeGrowOld() {
        ClusterView young = view(GPU_NODE, "time: '2020-01-01T12:30:00Z'", "").warm();
        ClusterView old = young.edit()
                .at(Moment.at(Instant.parse("2020-01-01T13:30:00Z")))
                .build();
        assertThat(List.of(verdict(young, WANTS_GPU), verdict(old, WANTS_GPU)))
                .containsExactly(Verdict.WAITS, Verdict.NEVER);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            the API server's     | kubernetesVersion: '1.36' | kubernetesVersion: v1.35.2 | v1.31.0       | 1.36
            else the setting     | ""                        | kubernetesVersion: 1.35    | v1.31.0       | 1.35
            else a kubelet's     | ""                        | ""                         | v1.32.1-eks-1 | 1.32.1
            else the usual       | ""                        | ""                         | fake          | 1.34
            """)
    void theVersionIs(String rule, String facts, String settings, String kubelet, String version) {
        String node = "{apiVersion: v1, kind: Node, metadata: {name: %s}, status: {nodeInfo: {kubeletVersion: %s}}}";
        String older = kubelet.replaceFirst("3\\d", "30");
        assertThat(view(node.formatted("a", older) + "," + node.formatted("b", kubelet), facts, settings)
                        .version())
                .hasToString(version);
    }

    @Test
    void aVersionThatLostItsLastZeroIsRefused() {
        assertThatThrownBy(() -> view("", "", "kubernetesVersion: 1.4"))
                .hasMessageContaining("must be a version in quotes");
    }

    @Test
    void aSnapshotKeepsAllThree() throws IOException {
        StringWriter text = new StringWriter();
        Instant time = Instant.parse("2020-01-01T12:00:00Z");
        new SnapshotWriter(text)
                .finish(new Listing(
                        KindSet.BUILT_IN, time, KubernetesVersion.of(36), null, Map.of(Kind.CSI_NODE, "forbidden")));

        // As if a release that does not watch storage classes had written it.
        ClusterView view = SnapshotReader.read(
                text.toString().replace("\"storageclasses.storage.k8s.io\",", ""), ClusterSettings.DEFAULTS);

        assertThat(view.moment()).isEqualTo(Moment.at(time));
        assertThat(view.version()).hasToString("1.36");
        assertThat(view.unreadable()).containsExactly(Kind.CSI_NODE, Kind.STORAGE_CLASS);
    }

    private static ClusterView view(String items, String facts, String settings) {
        return SnapshotReader.read(
                "{kind: List, formatVersion: 1, items: [" + items + "], " + facts + "}",
                SettingsFile.parse(settings, "settings").cluster());
    }

    private static Verdict verdict(ClusterView view, String podSpec) {
        Workload workload =
                (Workload) Bundle.objects(Scenario.deployment(1, podSpec).toString(), "shop")
                        .get(0);
        return new Engine(view, Submission.create(workload), Deadline.none())
                .assess()
                .verdict();
    }
}
