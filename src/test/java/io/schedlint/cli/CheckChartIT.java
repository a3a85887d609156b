package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.schedlint.testing.Command;
import io.schedlint.testing.Result;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Tools;
import io.schedlint.testing.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CheckChartIT {
    private static final String TYPO = "# Production\nstore:\n  nodeSelector:\n    disk: 'sdd' # fast\n";

    @TempDir
    Path folder;

    private Workspace workspace;

    @BeforeEach
    void copyTheChart() {
        workspace = new Workspace(folder);
        workspace.write("prod.yaml", TYPO);
    }

    @Test
    void everyFormatPointsAtTheValuesFile() {
        Result text = check();
        assertThat(text.status()).isEqualTo(1);
        assertThat(text.out())
                .containsSubsequence(
                        "Deployment default/one-db will never run (0 of 1 pod)  shop/templates/parts.yaml:4",
                        "(store.nodeSelector.disk in prod.yaml:4)",
                        "--set store.nodeSelector.disk=ssd",
                        "+    disk: 'ssd' # fast");

        JsonNode db = broken(check("-o", "json"));
        assertThat(db.get("source"))
                .hasToString("{\"file\":\"prod.yaml\",\"line\":4,\"template\":\"shop/templates/parts.yaml\"}");
        assertThat(db.at("/findings/0/source/value").asText()).isEqualTo("store.nodeSelector.disk");
        assertThat(db.at("/fixes/0/helmSet")).hasToString("[\"store.nodeSelector.disk=ssd\"]");

        JsonNode result = check("-o", "sarif").json().at("/runs/0/results/0");
        assertThat(result.at("/locations/0/physicalLocation"))
                .hasToString("{\"artifactLocation\":{\"uri\":\"prod.yaml\"},\"region\":{\"startLine\":4}}");
        assertThat(result.at("/fixes/0/artifactChanges/0"))
                .hasToString("{\"artifactLocation\":{\"uri\":\"prod.yaml\"},\"replacements\":[{\"deletedRegion\":"
                        + "{\"startLine\":4,\"startColumn\":13,\"endLine\":4,\"endColumn\":14},"
                        + "\"insertedContent\":{\"text\":\"s\"}}]}");

        assertThat(check("-o", "junit").out()).contains("file=\"prod.yaml\" line=\"4\"");
        assertThat(workspace.read("prod.yaml")).isEqualTo(TYPO);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("a misspelt value", TYPO, TYPO.replace("sdd", "ssd")),
                arguments(
                        "a top-level list named items",
                        "items: [a, b]\n" + TYPO,
                        "items: [a, b]\n" + TYPO.replace("sdd", "ssd")),
                arguments(
                        "a misspelt key with dots, which --set cannot take out of the user's file",
                        "front:\r\n  nodeSelector:\r\n    kubernetes.io/arc: amd64 # ours\r\n",
                        "front:\r\n  nodeSelector:\r\n    kubernetes.io/arch: amd64 # ours\r\n"),
                arguments(
                        "a toleration whose value --set would make a boolean",
                        "front:\n  nodeSelector: {pool: gpu}\n",
                        """
                        front:
                          nodeSelector: {pool: gpu}
                          tolerations:
                          - key: gpu
                            operator: Equal
                            value: "true"
                            effect: NoSchedule
                        """),
                arguments(
                        "a subchart's value under another name, which two pods share",
                        "cache: {names: [a, b], diskType: sdd}\n",
                        "cache: {names: [a, b], diskType: ssd}\n"),
                arguments(
                        "two workloads with a fault each",
                        TYPO + "front:\n  resources: {requests: {memory: 512Gi}}\n",
                        TYPO.replace("sdd", "ssd") + "front:\n  resources: {requests: {memory: 512Mi}}\n"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void fixRewritesTheValues(String name, String before, String after) {
        workspace.write("prod.yaml", before);
        check("--fix").succeeded();
        assertThat(workspace.read("prod.yaml")).isEqualTo(after);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            front: {nodeSelector: {kubernetes.io/arch: amd46}}  | helmSet     | --set
            front: {replicaCount: 3, antiAffinity: hard}        | helmSet     | --set
            front: {nodeSelector: {kubernetes.io/arc: amd64}}   | helmSetJson | --set-json
            front: {nodeSelector: {pool: gpu}}                  | helmSetJson | --set-json
            """)
    void whatHelmRendersWithTheFlagsRuns(String values, String field, String flag) {
        workspace.write("prod.yaml", values);
        JsonNode arguments = broken(check("-o", "json")).at("/fixes/0/" + field);
        assertThat(arguments).isNotEmpty();

        Command helm = Command.of(Tools.kubernetes("helm"), "template", "one", "shop", "-f", "prod.yaml");
        arguments.forEach(argument -> helm.with(flag, argument.asText()));
        String rendered = helm.in(folder).run().succeeded().out();
        assertThat(rendered).doesNotContain("null");
        workspace
                .command("-f", "-", "--fail-on", "unknown")
                .input(rendered)
                .run()
                .succeeded();
    }

    @Test
    void fixGoesIntoTheLastFileEvenIfThatHoldsOnlyAComment() {
        workspace.write("my values, $(last).yaml", "# Mine");
        check("--values", "my values, $(last).yaml", "--fix").succeeded();
        assertThat(workspace.read("my values, $(last).yaml"))
                .isEqualTo("# Mine\nstore:\n  nodeSelector:\n    disk: ssd\n");
        assertThat(workspace.read("prod.yaml")).isEqualTo(TYPO);
    }

    @Test
    void aFileIsNotWrittenWhereSetOverridesIt() {
        Result result = check("--set", "store.nodeSelector.disk=sdd", "--fix");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err())
                .contains("a --set overrides prod.yaml; instead, run Helm with --set store.nodeSelector.disk=ssd");
        assertThat(result.out()).contains("store.nodeSelector.disk from --set");
        assertThat(workspace.read("prod.yaml")).isEqualTo(TYPO);
    }

    @Test
    void theChartsOwnValuesArePointedAtAndNeverWritten() {
        workspace.replace("shop/values.yaml", "memory: 64Mi}\nlegacy", "memory: 512Gi}\nlegacy");
        String defaults = workspace.read("shop/values.yaml");
        Result result = workspace.check("--chart", "shop", "--fix");
        assertThat(result.err()).contains("there is no --values file to write it in");
        assertThat(result.out()).contains("in shop/values.yaml:15)", "--set store.resources.requests.memory=512Mi");
        assertThat(workspace.read("shop/values.yaml")).isEqualTo(defaults);
    }

    @Test
    void valuesFromAPipeAreReadOnceAndFlagsAreQuoted() {
        Result result = workspace
                .command("--chart", "shop", "--values", "-", "--fix")
                .input("front: {nodeSelector: {kubernetes.io/arch: amd46}}")
                .run();
        assertThat(result.err())
                .contains(
                        "<stdin> is not a file; instead, run Helm with --set 'front.nodeSelector.kubernetes\\.io/arch=amd64'");
    }

    @Test
    void whereNoValueDoesItTheRenderedChangeIsShown() {
        // The same word stands in a value that the pod does not read.
        workspace.write("prod.yaml", "legacy: {enabled: true, disk: sdd}\n");
        workspace.write("settings.yaml", "kubernetesVersion: '1.32'\n");
        Result result = check("--fix", "--config", "settings.yaml");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out())
                .containsSubsequence(
                        "Pod default/legacy-on-32 will never run",
                        "(shop/templates/legacy.yaml:8)",
                        "schedlint found no chart value that makes this change, so edit shop/templates/legacy.yaml",
                        "+    disk: ssd")
                .doesNotContain("--set");
        assertThat(workspace.read("prod.yaml")).contains("sdd");
    }

    @Test
    void aValueIsNotKeptIfItBreaksAnotherWorkload() {
        workspace.write("shop/templates/more.yaml", """
                apiVersion: v1
                kind: Pod
                metadata: {name: backup}
                spec:
                  containers:
                    - name: main
                      resources:
                        requests: {cpu: {{ eq (toString .Values.store.nodeSelector.disk) "ssd" | ternary 64 1 }}}
                """);
        assertThat(check("--fix").err())
                .contains("this change is not enough by itself: with it, Pod default/backup will never run");
        assertThat(workspace.read("prod.yaml")).isEqualTo(TYPO);
    }

    @Test
    void aValueThatHoldsTheReleasesNameNeedsTheRealOne() {
        workspace.write("shop/templates/more.yaml", """
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: vault}
                spec:
                  replicas: 3
                  selector: {matchLabels: {of: {{ .Release.Name }}}}
                  template:
                    metadata: {labels: {of: {{ .Release.Name }}}}
                    spec:
                      containers: [{name: main}]
                      affinity: {{ kindIs "string" .Values.affinity | ternary (tpl (toString .Values.affinity) .) (toJson .Values.affinity) }}
                """);
        workspace.write("prod.yaml", """
                affinity: |
                  {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {of: {{ .Release.Name }}}}}]}}
                """);
        assertThat(check().out()).contains("(affinity in prod.yaml:1)", "--set-json 'affinity=", "of: one");
        assertThat(workspace.check("--chart", "shop", "--values", "prod.yaml").out())
                .contains("so pass --release")
                .doesNotContain("--set-json");
    }

    @Test
    void aShortageOfTheWholeReleaseStandsInTheValuesFile() {
        workspace.write("prod.yaml", """
                store: {replicaCount: 2, resources: {requests: {cpu: 3}}}
                front: {replicaCount: 2, resources: {requests: {cpu: 3}}}
                """);
        Result result = check("-o", "sarif");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.json().at("/runs/0/results").findValuesAsText("uri"))
                .containsExactly("prod.yaml", "prod.yaml", "prod.yaml");
    }

    @Test
    void aPackageIsTracedAndAReferenceIsFetchedOnce() throws IOException {
        Command.of(Tools.kubernetes("helm"), "package", "shop").in(folder).run().succeeded();
        assertThat(workspace
                        .check("--chart", "shop-1.0.0.tgz", "--values", "prod.yaml")
                        .out())
                .contains("in prod.yaml:4", "--set store.nodeSelector.disk=ssd");

        byte[] chart = Files.readAllBytes(folder.resolve("shop-1.0.0.tgz"));
        AtomicInteger fetches = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/shop-1.0.0.tgz", exchange -> {
            fetches.incrementAndGet();
            exchange.sendResponseHeaders(200, chart.length);
            exchange.getResponseBody().write(chart);
            exchange.close();
        });
        server.start();
        try {
            String address = "http://127.0.0.1:" + server.getAddress().getPort() + "/shop-1.0.0.tgz";
            workspace
                    .command("--chart", address, "--values", "prod.yaml", "--fix")
                    .environment("HELM_CACHE_HOME", folder.resolve("helm"))
                    .environment("HELM_CONFIG_HOME", folder.resolve("helm"))
                    .run()
                    .succeeded();
        } finally {
            server.stop(0);
        }
        assertThat(fetches).hasValue(1);
    }

    @Test
    void aFailedRenderExitsWithHelmsMessage() {
        workspace.write("shop/templates/more.yaml", "{{ required \"set the password\" .Values.password }}");
        Result result = check();
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).startsWith("schedlint: helm template failed: ").endsWith("set the password\n");
    }

    @ParameterizedTest
    @CsvSource({"--chart, shop, helm", "-k, kustomize/prod, kubectl"})
    void aMissingToolIsNamed(String flag, String input, String tool) {
        Result result = Command.of(Path.of(System.getProperty("java.home"), "bin", "java"), "-jar", Schedlint.JAR)
                .with("check", "--snapshot", "cluster.yaml", flag, input)
                .environment("PATH", folder)
                .in(folder)
                .run();
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).endsWith(tool + " is not on PATH\n");
    }

    private Result check(Object... more) {
        return workspace
                .command("--chart", "shop", "--release", "one", "--values", "prod.yaml")
                .with(more)
                .run();
    }

    private static JsonNode broken(Result result) {
        return result.json()
                .get("workloads")
                .valueStream()
                .filter(workload -> workload.get("verdict").asText().equals("never"))
                .findFirst()
                .orElseThrow();
    }
}
