package io.schedlint.kube.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.cli.Main;
import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.api.ServedApis;
import io.schedlint.kube.live.ClusterLister;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.Template;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real API server fills in defaults; a manifest, the live object, and each form of snapshot must still agree. */
class SnapshotIT {
    private static final Path RELEASE = Path.of("src/test/resources/snapshot/release.yaml");

    private static ControlPlane plane;
    private static ClusterView live;
    private static String snapshot;

    @BeforeAll
    static void applyTheRelease() {
        plane = ControlPlane.shared();
        plane.load(Path.of("src/test/resources/snapshot/cluster.yaml"));
        plane.kubectl("apply", "-n", "shop", "-f", RELEASE).succeeded();
        plane.settle();
        LoadedCluster.Builder cluster = new LoadedCluster.Builder(ClusterSettings.DEFAULTS, kind -> {});
        try (Connection connection = Connection.open(plane.kubeconfig(), null)) {
            ClusterLister.list(
                    connection,
                    ClusterSettings.DEFAULTS,
                    (kind, parser) -> cluster.add(StoredObjects.read(kind, parser)));
        }
        LoadedCluster loaded = cluster.build();
        assertThat(loaded.ignoredFields()).isEmpty();
        live = loaded.view();
        StringWriter out = new StringWriter();
        assertThat(Main.run(
                        new PrintWriter(out),
                        new PrintWriter(new StringWriter()),
                        "snapshot",
                        "--kubeconfig",
                        plane.kubeconfig().toString()))
                .isZero();
        snapshot = out.toString();
    }

    @Test
    void aManifestHasTheRevisionOfTheObjectMadeFromIt() {
        List<Workload> workloads = Bundle.objects(Io.read(RELEASE), "shop").stream()
                .filter(Workload.class::isInstance)
                .map(Workload.class::cast)
                .toList();
        assertThat(workloads).hasSize(5).allSatisfy(written -> {
            Template stored = live.workload(written.key()).template();
            assertThat(written.template().revision().digest())
                    .as(written.name())
                    .isEqualTo(stored.revision().digest());
        });
        Workload deployment = live.workload(workloads.get(0).key());
        assertThat(live.ownedBy(deployment))
                .map(set -> set.template().revision())
                .allMatch(deployment.template().revision()::keeps)
                .hasSize(1);
    }

    @Test
    void aSnapshotReadsAsTheLiveClusterDoes() {
        assertSameObjects(snapshot);
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "yaml"})
    void soDoesKubectlsOutput(String format) {
        String kinds = WatchedKinds.ALL.stream()
                .filter(kind -> kind.presence() != WatchedKind.Presence.CUSTOM)
                .map(WatchedKind::plural)
                .collect(Collectors.joining(","));
        assertSameObjects(plane.kubectl("get", kinds, "-A", "--show-managed-fields", "-o", format)
                .succeeded()
                .out());
    }

    @Test
    void aSnapshotListsTheApisThatHelmSeesAndNoneIsInferredThatIsNotServed(@TempDir Path chart) {
        Io.write(chart.resolve("Chart.yaml"), "{apiVersion: v2, name: apis, version: 1.0.0}");
        Io.write(
                Io.unchecked(() -> Files.createDirectory(chart.resolve("templates")))
                        .resolve("apis.yaml"),
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: apis}, data: {all: '{{ join \" \" .Capabilities.APIVersions }}'}}");
        String installed = plane.helm("install", "apis", chart, "--dry-run=server")
                .succeeded()
                .out();
        List<String> seenByHelm =
                List.of(installed.replaceFirst("(?s).*all: '([^']*)'.*", "$1").split(" "));

        ServedApis saved = SnapshotReader.load(
                        Io.write(chart.resolve("cluster.json"), snapshot),
                        new LoadedCluster.Builder(ClusterSettings.DEFAULTS, kind -> {}))
                .apis();

        assertThat(saved).isEqualTo(new ServedApis(seenByHelm, true));
        KubernetesVersion version =
                SnapshotReader.read(snapshot, ClusterSettings.DEFAULTS).version();
        assertThat(new InferredApis().on(version).names())
                .contains("policy/v1/PodDisruptionBudget")
                .isSubsetOf(seenByHelm);
    }

    @ParameterizedTest
    @CsvSource({"json, true", "yaml, true", "json, false"})
    void soDoesKubectlsDumpForTheKindsThatItHasWhole(String format, boolean hasAllNamespaces, @TempDir Path folder) {
        plane.kubectl(
                        "cluster-info",
                        "dump",
                        "-o",
                        format,
                        "--all-namespaces=" + hasAllNamespaces,
                        "--output-directory",
                        folder)
                .succeeded();

        ClusterView dump = SnapshotReader.read(folder, ClusterSettings.DEFAULTS);

        List<Kind> read = WatchedKinds.ALL.stream()
                .map(WatchedKind::kind)
                .filter(kind -> !dump.unreadable().contains(kind))
                .toList();
        assertThat(read)
                .containsExactlyInAnyOrderElementsOf(
                        hasAllNamespaces
                                ? List.of(
                                        Kind.NODE,
                                        Kind.POD,
                                        Kind.DEPLOYMENT,
                                        Kind.REPLICA_SET,
                                        Kind.DAEMON_SET,
                                        new Kind("", "ReplicationController"))
                                : List.of(Kind.NODE));
        read.forEach(kind -> assertThat(dump.list(kind, ClusterObject.class))
                .containsExactlyInAnyOrderElementsOf(live.list(kind, ClusterObject.class)));
    }

    @Test
    void aSnapshotHoldsNoSecret() {
        assertThat(plane.kubectl("get", "deployments,nodes,pv", "-A", "-o", "json")
                        .out())
                .contains("hunter2");
        assertThat(snapshot).contains("\"name\":\"web\"").doesNotContain("hunter2");
    }

    private static void assertSameObjects(String text) {
        ClusterView saved = SnapshotReader.read(text, ClusterSettings.DEFAULTS);
        assertThat(saved.count(Kind.POD)).isPositive();
        for (WatchedKind watched : WatchedKinds.ALL) {
            Kind kind = watched.kind();
            assertThat(saved.list(kind, ClusterObject.class))
                    .as(kind.title())
                    .containsExactlyInAnyOrderElementsOf(live.list(kind, ClusterObject.class));
        }
    }
}
