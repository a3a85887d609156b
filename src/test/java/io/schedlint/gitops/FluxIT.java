package io.schedlint.gitops;

import static io.schedlint.gitops.SampleRepository.deployment;
import static io.schedlint.gitops.SampleRepository.helmRelease;
import static io.schedlint.gitops.SampleRepository.kustomization;
import static io.schedlint.gitops.SampleRepository.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.gitops.SampleRepository.Checked;
import io.schedlint.render.Coverage;
import io.schedlint.render.Rendering;
import io.schedlint.render.Trees;
import io.schedlint.testing.Command;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.Tools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FluxIT {
    @TempDir
    Path folder;

    private SampleRepository repository;

    @BeforeEach
    void createRepository() {
        repository = new SampleRepository(folder);
    }

    private static String configMap(String name, String data) {
        return object("v1", "ConfigMap", name, "data: {" + data + "}");
    }

    private static String secret(String name, String data) {
        return object(
                "v1",
                "Secret",
                name,
                "stringData: {" + data + "}" + (data.contains("ENC[") ? "\nsops: {version: 3}" : ""));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            the later source wins                 | substituteFrom: [{kind: ConfigMap, name: two}, {kind: ConfigMap, name: three}] | schedulable 3
            inline beats every source             | substitute: {COUNT: '4'}, substituteFrom: [{kind: ConfigMap, name: two}]  | schedulable 4
            a default                             | substitute: {OTHER: x}                                                    | schedulable 5
            no variable, so no default            | substitute: {}                                                            | unknown 1
            unless the strategy says so           | substituteStrategy: Always                                                | schedulable 5
            a ConfigMap of another Kustomization  | substituteFrom: [{kind: ConfigMap, name: late}]                           | schedulable 6
            a readable Secret                     | substituteFrom: [{kind: Secret, name: plain}]                             | schedulable 7
            an encrypted value beats the default  | substituteFrom: [{kind: Secret, name: encrypted}]                         | unknown 1
            a Secret with other keys does not     | substituteFrom: [{kind: Secret, name: unrelated}]                         | schedulable 5
            a Secret of the cluster may define it | substituteFrom: [{kind: ConfigMap, name: two}, {kind: Secret, name: gone}] | unknown 1
            but not over a later source           | substituteFrom: [{kind: Secret, name: gone}, {kind: ConfigMap, name: two}] | schedulable 2
            an ExternalSecret lists its keys      | substituteFrom: [{kind: ConfigMap, name: two}, {kind: Secret, name: vault}] | schedulable 2
            an optional source may be missing     | substituteFrom: [{kind: ConfigMap, name: two}, {kind: Secret, name: gone, optional: true}] | schedulable 2
            but then a never is no proof          | substituteFrom: [{kind: ConfigMap, name: many}, {kind: Secret, name: gone, optional: true}] | unknown 999
            """)
    void fillsInVariables(String rule, String postBuild, String outcome) {
        repository
                .write("web/web.yaml", deployment("web", "${COUNT:=5}", "ssd"))
                .write("settings/late.yaml", configMap("late", "COUNT: '6'"))
                .write(
                        "cluster/all.yaml",
                        kustomization("apps", "web", "postBuild: {" + postBuild + "}")
                                + (postBuild.contains("late") ? kustomization("settings", "settings", "") : "")
                                + configMap("two", "COUNT: '2'")
                                + configMap("three", "COUNT: '3'")
                                + configMap("many", "COUNT: '999'")
                                + secret("plain", "COUNT: '7'")
                                + secret("encrypted", "COUNT: 'ENC[x]'")
                                + secret("unrelated", "TOKEN: 'ENC[x]'")
                                + object(
                                        "external-secrets.io/v1",
                                        "ExternalSecret",
                                        "vault",
                                        "spec: {data: [{secretKey: TOKEN}]}"));

        assertThat(repository.check().outcomes()).containsExactly("shop/web " + outcome);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            inline values beat valuesFrom       | {kind: ConfigMap, name: values}                                | replicas: 3 | schedulable 3 |
            a targetPath beats inline values    | {kind: ConfigMap, name: values, valuesKey: count, targetPath: replicas} | replicas: 3 | schedulable 4 |
            a missing key fails the release     | {kind: ConfigMap, name: values, valuesKey: gone}               |             | unknown 0     | has no key gone
            unless it is optional               | {kind: ConfigMap, name: values, valuesKey: gone, optional: true} |           | schedulable 1 |
            values that only the cluster has    | {kind: Secret, name: gone}                                     |             | unknown 0     | are not in the repository
            an encrypted password is harmless   | {kind: Secret, name: encrypted, valuesKey: a, targetPath: password} |        | schedulable 1 |
            an encrypted count is not           | {kind: Secret, name: encrypted, valuesKey: a, targetPath: replicas} |        | unknown 0     | its value replicas
            a readable Secret is used           | {kind: Secret, name: plain}                                    |             | schedulable 6 |
            but may not name the objects        | {kind: Secret, name: plain, valuesKey: named}                  |             | unknown 0     | the names of its objects
            """)
    void mergesValues(String rule, String valuesFrom, @Nullable String values, String outcome, @Nullable String words) {
        Checked checked = repository
                .write(
                        "cluster/all.yaml",
                        helmRelease(
                                        "cart",
                                        "valuesFrom: [" + valuesFrom + "]\nvalues: {" + Objects.toString(values, "")
                                                + "}")
                                + configMap("values", "values.yaml: 'replicas: 2', count: '4'")
                                + secret("plain", "values.yaml: 'replicas: 6', named: 'fullnameOverride: hush'")
                                + secret("encrypted", "a: 'ENC[x]'")
                                + deployment("web", "1", "ssd"))
                .check();

        assertThat(checked.outcomes()).containsExactly("shop/web schedulable 1", "flux-system/cart " + outcome);
        assertThat(checked.messages()).contains(Objects.toString(words, ""));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            password: '${TOKEN}'           | schedulable 1
            note: 'app.${TOKEN} 🚀 \\n'        | schedulable 1
            mode: '${TOKEN}'               | unknown 0
            nodeSelector: {a: '${TOKEN}'}  | unknown 0
            """)
    void anEncryptedVariableMattersOnlyWhereItMayChangeThePods(String values, String outcome) {
        repository
                .write("web/cart.yaml", helmRelease("cart", "values: {" + values + "}"))
                .write(
                        "cluster/all.yaml",
                        kustomization("apps", "web", "postBuild: {substituteFrom: [{kind: Secret, name: s}]}")
                                + secret("s", "TOKEN: 'ENC[x]'"));

        assertThat(repository.check().outcomes()).contains("flux-system/cart " + outcome);
    }

    @Test
    void aLongReleaseNameIsShortenedAsFluxDoesIt() {
        String name = "release-name-with-very-long-name-which-is-longer-than-53-characters";
        repository.write("cluster/all.yaml", helmRelease("cart", "releaseName: " + name));

        assertThat(repository.check().outcomes())
                .containsExactly("flux-system/release-name-with-very-long-name-which-i-788ca0d0d7b0 schedulable 1");
    }

    @Test
    void buildsWhatFluxBuilds() {
        String apps = kustomization("apps", "./apps", """
                interval: 1h
                prune: true
                targetNamespace: till
                namePrefix: eu-
                components: [../component]
                images: [{name: app, newTag: v2}]
                patches:
                - target: {kind: Deployment, name: cart}
                  patch: '[{"op": "add", "path": "/spec/minReadySeconds", "value": 7}]'
                postBuild:
                  substitute: {COUNT: '3', DISK: SSD}
                """);
        repository
                .write("cluster/apps.yaml", apps)
                .write("apps/deep/cart.yml", deployment("cart", "'${COUNT}'", "${DISK,,}"))
                .write("apps/unread.json", deployment("json", "1", "ssd"))
                .write("apps/base/kustomization.yaml", "{resources: [../../web/web.yaml], nameSuffix: -base}")
                .write("apps/base/unlisted.yaml", deployment("unlisted", "1", "ssd"))
                .write(
                        "component/kustomization.yaml",
                        "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, commonAnnotations: {a: b}}");
        Rendering rendering = repository.check().rendering();
        String built = Command.of(
                        Tools.packaged("flux", "2.8.8"),
                        "build",
                        "kustomization",
                        "apps",
                        "--dry-run",
                        "--path=apps",
                        "--kustomization-file=cluster/apps.yaml",
                        "--kubeconfig=" + folder.resolve("no-kubeconfig"))
                .in(repository.root())
                .run()
                .succeeded()
                .out();
        List<JsonNode> expected = new ArrayList<>();
        Documents.each(
                built,
                "flux",
                document -> expected.add(
                        Trees.with(document.value(), List.of("metadata", "labels"), Json.NODES.missingNode())));

        assertThat(IntStream.range(0, rendering.workloads().size())
                        .mapToObj(index -> rendering.workload(index).document()))
                .hasSize(2)
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void followsTheChildAsItsParentHasPatchedIt() {
        repository
                .write(
                        "cluster/sync.yaml",
                        kustomization(
                                "flux-system",
                                "./cluster",
                                "patches: [{target: {name: apps}, patch: '{kind: Kustomization, metadata: {name: any}, spec: {targetNamespace: till}}'}]"))
                .write("cluster/apps.yaml", kustomization("apps", "web", ""));

        assertThat(repository.check().outcomes()).containsExactly("till/web schedulable 1");
    }

    @Test
    void skipsWhatFluxSkips() {
        UnaryOperator<String> marked =
                mark -> deployment(mark.replaceAll("\\W", "").toLowerCase(Locale.ROOT), "1", "ssd")
                        .replace(
                                "  namespace: shop",
                                "  namespace: shop\n  annotations: {kustomize.toolkit.fluxcd.io/" + mark + "}");
        repository
                .on(Scenario.nodes("a disk=ssd")
                        .with(Documents.single(marked.apply("ssa: IfNotPresent"), "")
                                .value()))
                .write(
                        "web/marked.yaml",
                        Stream.of("reconcile: disabled", "ssa: Ignore", "ssa: IfNotPresent")
                                .map(marked)
                                .collect(Collectors.joining()))
                .write("web/.sourceignore", "drafts/\n")
                .write("web/drafts/notes.yaml", "not: a manifest")
                .write("web/.sops.yaml", "creation_rules: []")
                .write(
                        "cluster/all.yaml",
                        kustomization("apps", "web", "")
                                + helmRelease("a", "suspend: true")
                                + helmRelease("b", "kubeConfig: {secretRef: {name: edge}}"));
        Checked checked = repository.check();

        assertThat(checked.outcomes()).containsExactly("shop/web schedulable 1");
        assertThat(checked.rendering().coverage()).isEqualTo(new Coverage(1, 0, 1, 1));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            url: 'ssh://git@git.example:22/Shop/platform', ref: {branch: main} | shop/web schedulable 1
            url: 'https://git.example/shop/platform.git', ref: {tag: v1}       | flux-system/apps unknown 0
            url: 'https://git.example/shop/other.git', ref: {branch: main}     | flux-system/apps unknown 0
            """)
    void onlyThisRepositoryAtThisRevisionIsTheWorkingTree(String source, String outcome) {
        repository.write(
                "cluster/all.yaml",
                object("source.toolkit.fluxcd.io/v1", "GitRepository", "second", "spec: {" + source + "}")
                        + kustomization("apps", "web", "").replace("name: flux-system}", "name: second}")
                        + deployment("other", "1", "ssd"));

        assertThat(repository.check().outcomes()).containsExactly("shop/other schedulable 1", outcome);
    }

    @Test
    void anotherRepositoryWithTheSameLayoutIsNotTheBootstrap() {
        repository.write(
                "cluster/all.yaml",
                object(
                                "source.toolkit.fluxcd.io/v1",
                                "GitRepository",
                                "tenant",
                                "spec: {url: 'https://git.example/tenant'}")
                        + kustomization("tenant", "cluster", "").replace("name: flux-system}", "name: tenant}")
                        + kustomization("apps", "web", ""));

        assertThat(repository.check().outcomes())
                .containsExactly("flux-system/tenant unknown 0", "shop/web schedulable 1");
    }

    @Test
    void anArtifactGeneratorCopiesFolders() {
        repository
                .write("apps/Cart/prod/cart.yaml", deployment("cart", "1", "sdd"))
                .write("apps/Cart/prod/draft.yaml", deployment("draft", "1", "ssd"))
                .write(
                        "cluster/all.yaml",
                        kustomization("apps", "./", "")
                                        .replace(
                                                "GitRepository, name: flux-system", "ExternalArtifact, name: cart-prod")
                                + object("source.extensions.fluxcd.io/v1beta1", "ArtifactGenerator", "all", """
                        spec:
                          sources: [{alias: repo, kind: GitRepository, name: flux-system}]
                          pathPattern: '@repo/apps/{app}/prod'
                          artifacts:
                          - name: '{app}-prod'
                            copy:
                            - {from: '@repo/apps/{app}/prod/**', to: '@artifact/', exclude: ['draft*']}
                            - {from: '@repo/web/', to: '@artifact/more/'}
                        """));
        Checked checked = repository.check();

        assertThat(checked.outcomes()).containsExactly("shop/cart never 1", "shop/web schedulable 1");
        assertThat(checked.traces().get(0).definition().file()).isEqualTo("apps/Cart/prod/cart.yaml");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            wait: true                                                     | waits
            healthChecks: [{kind: Deployment, name: web, namespace: shop}] | waits
            wait: false                                                    | schedulable
            """)
    void aDependantsObjectsComeTooLateOnlyIfTheDependencyWaits(String waiting, String verdict) {
        repository
                .write("web/web.yaml", deployment("web", "1", "ssd") + "      priorityClassName: gold\n")
                .write(
                        "classes/gold.yaml",
                        "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gold}, value: 5}")
                .write(
                        "cluster/all.yaml",
                        kustomization("apps", "web", waiting)
                                + kustomization("classes", "classes", "dependsOn: [{name: apps}]"));

        assertThat(repository.check().outcomes()).containsExactly("shop/web " + verdict + " 1");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            version: 1.0.0 | 1
            version: 1.0.1 | 2
            """)
    void anEditOfAChartInGitNeedsANewVersion(String version, int replicas) {
        SampleRepository base =
                new SampleRepository(folder.resolve("base")).write("cluster/all.yaml", helmRelease("cart", ""));
        repository
                .write("cluster/all.yaml", helmRelease("cart", ""))
                .write("chart/values.yaml", "replicas: 2")
                .write("chart/Chart.yaml", "{apiVersion: v2, name: service, " + version + "}\n");

        assertThat(repository
                        .renderAfter(base)
                        .get(1)
                        .workload(0)
                        .document()
                        .at("/spec/replicas")
                        .asInt())
                .isEqualTo(replicas);
    }
}
