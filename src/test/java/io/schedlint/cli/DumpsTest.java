package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.kube.api.ServedApis;
import io.schedlint.kube.snapshot.LoadedCluster;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.Kind;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The folders that other tools write, in small. SnapshotIT has one from the real kubectl. */
class DumpsTest {
    private static final List<String> NAMESPACES =
            List.of("default", "kube-system", "kube-public", "kube-node-lease", "shop");
    private static final String NODE = """
            {"metadata": {"name": "a"}, "status": {"allocatable": {"cpu": "4", "pods": "9"}}}""";
    private static final String POD = """
            {"metadata": {"name": "db", "namespace": "shop", "resourceVersion": "7"}, "status": {"phase": "Running"},
             "spec": {"nodeName": "a", "containers": [{"name": "db", "resources": {"requests": {"cpu": "3"}}}]}}""";

    @TempDir
    Path folder;

    private static String list(String kind, String items) {
        return "{\"kind\": \"%sList\", \"apiVersion\": \"v1\", \"items\": [%s]}".formatted(kind, items);
    }

    /** Every kind that the verdict on a plain pod depends on. In a path, NS stands for each namespace. */
    private static Map<String, String> dump(String nodes, String pods, String quotas, String ranges) {
        Map<String, String> files = new HashMap<>(Map.of(nodes, list("Node", NODE)));
        for (String namespace : NAMESPACES) {
            files.put(pods.replace("NS", namespace), list("Pod", namespace.equals("shop") ? POD : ""));
            files.put(quotas.replace("NS", namespace), list("ResourceQuota", ""));
            files.put(ranges.replace("NS", namespace), list("LimitRange", ""));
        }
        return files;
    }

    private static Map<String, String> kubectls() {
        return dump("nodes.json", "NS/pods.json", "resourcequotas.json", "limitranges.json");
    }

    private static Map<String, String> bundle() {
        return dump(
                "b/cluster-resources/nodes.json",
                "b/cluster-resources/pods/NS.json",
                "b/cluster-resources/resource-quota/NS.json",
                "b/cluster-resources/limitranges/NS.json");
    }

    private static Map<String, String> mustGather() {
        return dump(
                "image/cluster-scoped-resources/core/nodes/a.yaml",
                "image/namespaces/NS/core/pods.yaml",
                "image/namespaces/NS/core/resourcequotas.yaml",
                "image/namespaces/NS/core/limitranges.yaml");
    }

    /** Replaces a file, or with null removes it. */
    private static Map<String, String> with(Map<String, String> files, String path, String text) {
        files.compute(path, (unused, old) -> text);
        return files;
    }

    static Stream<Arguments> dumps() {
        String known = "schedulable waits never";
        String partial = "unknown unknown never";
        String pods = "b/cluster-resources/pods/shop.json";
        return Stream.of(
                arguments("kubectl's, with quotas added", kubectls(), known, ""),
                arguments("a support bundle", bundle(), known, ""),
                arguments("must-gather", mustGather(), known, ""),
                arguments(
                        "kubectl's as it comes",
                        with(kubectls(), "resourcequotas.json", null),
                        partial,
                        "kubectl get resourcequotas -A"),
                arguments(
                        "only some namespaces",
                        with(kubectls(), "kube-public/pods.json", null),
                        partial,
                        "not for kube-public"),
                arguments("a namespace that refused its pods", with(bundle(), pods, null), partial, "not for shop"),
                arguments(
                        "a file that is cut off",
                        with(bundle(), pods, "{\"kind\": \"PodList\", "),
                        partial,
                        "shop.json:1:"),
                arguments(
                        "a node that is cut off",
                        with(mustGather(), "image/cluster-scoped-resources/core/nodes/b.yaml", "kind: [Node"),
                        "unknown unknown unknown",
                        "b.yaml:1:"),
                arguments("an empty file", with(bundle(), pods, ""), partial, "shop.json: it is not a list"),
                arguments("an older bundle's bare array", with(bundle(), pods, "[" + POD + "]"), known, ""),
                arguments(
                        "a list whose kind comes last",
                        with(
                                mustGather(),
                                "image/namespaces/shop/core/pods.yaml",
                                "items:\n- " + POD.replace("\n", "") + "\nkind: PodList"),
                        known,
                        ""),
                arguments(
                        "another group's nodes",
                        with(
                                bundle(),
                                "b/cluster-resources/custom-resources/nodes.longhorn.io/shop.yaml",
                                "[" + NODE.replace("4", "99") + "]"),
                        known,
                        ""),
                arguments("another collector's file", with(bundle(), "b/metrics/nodes.json", "broken"), known, ""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("dumps")
    void judgesPodsThatFitNowLaterAndNever(String rule, Map<String, String> files, String verdicts, String warning)
            throws IOException {
        Path dump = write(files);
        List<Result> results = Stream.of(1, 2, 5).map(cpus -> check(dump, cpus)).toList();

        assertThat(results)
                .map(result -> result.json().at("/workloads/0/verdict").asText())
                .containsExactly(verdicts.split(" "));
        assertThat(results.get(0).err()).contains(warning);
        assertThat(results.get(0).err().contains("warning:")).isEqualTo(!warning.isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"audit", "explain pod/db -n shop", "what-if --drain a"})
    void theOtherCommandsTakeSomePodsButRefuseNone(String line) throws IOException {
        Path dump = write(with(kubectls(), "kube-public/pods.json", null));
        assertThat(InProcess.run(line, "--snapshot", dump).status()).isLessThan(2);

        Files.delete(dump.resolve("shop/pods.json"));
        Result refused = InProcess.run(line, "--snapshot", dump);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("has no pods", "kubectl get pods -A");
    }

    @Test
    void aBundleHasTheVersionAndTheApisAndSoWhichKindsCannotExist() throws IOException {
        Map<String, String> files =
                with(bundle(), "b/cluster-info/cluster_version.json", "{\"string\": \"v1.32.2+k3s1\"}");
        files.put("b/cluster-resources/resources.json", """
                [{"groupVersion": "v1"}, {"groupVersion": "karpenter.sh/v1", "resources": [{"kind": "NodePool"}]}]""");

        LoadedCluster cluster =
                SnapshotReader.load(write(files), new LoadedCluster.Builder(ClusterSettings.DEFAULTS, kind -> {}));

        assertThat(cluster.view().version()).hasToString("1.32.2");
        assertThat(cluster.apis())
                .isEqualTo(new ServedApis(List.of("v1", "karpenter.sh/v1", "karpenter.sh/v1/NodePool"), true));
        assertThat(cluster.view().unreadable()).contains(Kind.NODE_POOL).doesNotContain(Kind.NODE_OVERLAY);
    }

    static Stream<Arguments> unusable() {
        String nodes = list("Node", NODE);
        return Stream.of(
                arguments(Map.of("notes/app.yaml", "{}"), "", "is not a cluster dump"),
                arguments(Map.of("old/nodes.json", nodes, "new/nodes.json", nodes), "", "contains several dumps"),
                arguments(with(kubectls(), "nodes.json", null), "", "has no nodes"),
                arguments(Map.of("bundle.tar", "ustar"), "bundle.tar", "is an archive: unpack it"),
                arguments(Map.of("bundle.zip", "PK\3\4"), "bundle.zip", "is an archive: unpack it"),
                arguments(
                        Map.of("dump", nodes + "\n==== START logs for container a of pod b/c ====\n"),
                        "dump",
                        "--output-directory DIR"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("unusable")
    void saysWhatToDoWithOneThatCannotBeUsed(Map<String, String> files, String given, String message)
            throws IOException {
        Result result = check(write(files).resolve(given), 1);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource({"0, it has no pods", "1, all of its pods are in namespace shop", "2, ''"})
    void aSingleFileThatSeemsToLackPodsGetsAWarning(int namespaces, String warning) {
        List<String> pods = List.of(POD, POD.replace("shop", "kube-system")).subList(0, namespaces);
        Path file = Io.write(folder.resolve("cluster.json"), list("Node", NODE) + list("Pod", String.join(",", pods)));
        assertThat(check(file, 1).err()).contains(warning).hasLineCount(warning.isEmpty() ? 0 : 1);
    }

    private Result check(Path snapshot, int cpus) {
        Path pod = Io.write(
                folder.resolve("pod.yaml"),
                Scenario.workload("Pod", "", "requests: {cpu: " + cpus + "}").toString());
        return InProcess.run("check -o json -f", pod, "--snapshot", snapshot);
    }

    private Path write(Map<String, String> files) throws IOException {
        Path dump = folder.resolve("dump");
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = dump.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue());
        }
        return dump;
    }
}
