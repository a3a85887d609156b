package io.schedlint.gitops;

import static io.schedlint.gitops.SampleRepository.application;
import static io.schedlint.gitops.SampleRepository.deployment;
import static io.schedlint.gitops.SampleRepository.helmRelease;
import static io.schedlint.gitops.SampleRepository.kustomization;
import static io.schedlint.gitops.SampleRepository.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.gitops.SampleRepository.Checked;
import io.schedlint.model.result.Judgement;
import io.schedlint.render.Trace;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class GitopsTracesIT {
    private static final String PATCH = """
            patches:
            - target: {kind: Deployment}
              patch: |
                - op: add
                  path: /spec/template/spec/nodeSelector/disk
                  value: sdd
            """;
    private static final String VALUES = "nodeSelector:\n  disk: sdd\n";

    @TempDir
    Path folder;

    /** In each repository, "sdd" is written once, in typo.yaml. */
    static Stream<Arguments> typos() {
        String variables =
                kustomization("apps", "apps", "postBuild: {substituteFrom: [{kind: ConfigMap, name: settings}]}");
        String settings = object("v1", "ConfigMap", "settings", "data:\n  DISK: sdd");
        return Stream.of(
                arguments(
                        "a manifest",
                        "apps/typo.yaml",
                        deployment("web", "1", "sdd"),
                        Map.of("cluster/a.yaml", kustomization("apps", "apps", ""))),
                arguments(
                        "a Kustomization's patch", "cluster/typo.yaml", kustomization("apps", "web", PATCH), Map.of()),
                arguments(
                        "a variable",
                        "cluster/typo.yaml",
                        settings,
                        Map.of("cluster/a.yaml", variables, "apps/web.yaml", deployment("web", "1", "${DISK}"))),
                arguments(
                        "a variable in values",
                        "cluster/typo.yaml",
                        settings,
                        Map.of(
                                "cluster/a.yaml",
                                variables,
                                "apps/a.yaml",
                                helmRelease("cart", "values:\n  nodeSelector:\n    disk: ${DISK}"))),
                arguments(
                        "inline values",
                        "cluster/typo.yaml",
                        helmRelease("cart", "values:\n" + VALUES.indent(2)),
                        Map.of()),
                arguments(
                        "values in a ConfigMap",
                        "cluster/typo.yaml",
                        object("v1", "ConfigMap", "v", "data:\n  values.yaml: |\n" + VALUES.indent(4)),
                        Map.of("cluster/a.yaml", helmRelease("cart", "valuesFrom: [{kind: ConfigMap, name: v}]"))),
                arguments(
                        "an overlay's patch of the values",
                        "apps/typo.yaml",
                        object(
                                "helm.toolkit.fluxcd.io/v2",
                                "HelmRelease",
                                "cart",
                                "spec:\n  values:\n" + VALUES.indent(4)),
                        Map.of(
                                "cluster/a.yaml",
                                kustomization("apps", "apps", ""),
                                "base/a.yaml",
                                helmRelease("cart", "values: {nodeSelector: {disk: ssd}}"),
                                "apps/kustomization.yaml",
                                "{resources: [../base/a.yaml], patches: [{path: typo.yaml}]}")),
                arguments(
                        "a post-renderer",
                        "cluster/typo.yaml",
                        helmRelease("cart", "postRenderers:\n- kustomize:\n" + PATCH.indent(4)),
                        Map.of()),
                arguments(
                        "a value file",
                        "envs/typo.yaml",
                        VALUES,
                        Map.of(
                                "cluster/a.yaml",
                                application("cart", "chart", "helm: {valueFiles: [../envs/typo.yaml]}"))),
                arguments(
                        "a parameter",
                        "cluster/typo.yaml",
                        application(
                                "cart", "chart", "helm:\n  parameters:\n  - name: nodeSelector.disk\n    value: sdd"),
                        Map.of()),
                arguments(
                        "an element of a list generator",
                        "cluster/typo.yaml",
                        object("argoproj.io/v1alpha1", "ApplicationSet", "set", """
                        spec:
                          generators:
                          - list:
                              elements:
                              - disk: sdd
                          template:
                            metadata: {name: cart}
                            spec: {source: {repoURL: '%s', path: chart, helm: {valuesObject: {nodeSelector: {disk: '{{disk}}'}}}}}
                        """.formatted(SampleRepository.URL)),
                        Map.of()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("typos")
    void theFindingAndTheFixPointAtTheTypo(String place, String file, String text, Map<String, String> others) {
        SampleRepository repository = new SampleRepository(folder).write(file, text);
        others.forEach(repository::write);
        Checked checked = repository.check();
        Judgement judgement = checked.judgements().get(0);
        Trace trace = checked.traces().get(0);
        long line = text.substring(0, text.indexOf("sdd")).lines().count();

        assertThat(trace.fields().get(judgement.findings().get(0).field()).title())
                .endsWith(file + ":" + line);
        assertThat(trace.fixes().get(judgement.fixes().get(0)).rewrites())
                .singleElement()
                .satisfies(rewrite -> {
                    assertThat(rewrite.file().name()).isEqualTo(file);
                    assertThat(rewrite.text()).isEqualTo(text.replace("sdd", "ssd"));
                });
    }

    @Test
    void aVariablesDefaultIsNotOverwritten() {
        Trace trace = new SampleRepository(folder)
                .write("web/web.yaml", deployment("web", "1", "${DISK:=sdd}"))
                .write("cluster/a.yaml", kustomization("apps", "web", "postBuild: {substitute: {OTHER: x}}"))
                .check()
                .traces()
                .get(0);

        assertThat(trace.fixes()).isEmpty();
        assertThat(trace.byHand()).isNotEmpty();
    }

    @Test
    void anEditOfABaseIsLeftToTheUser() {
        Trace trace = new SampleRepository(folder)
                .write("web/web.yaml", deployment("web", "1", "sdd"))
                .write("prod/kustomization.yaml", "resources: [../web/web.yaml]")
                .write("cluster/a.yaml", kustomization("apps", "prod", ""))
                .check()
                .traces()
                .get(0);

        assertThat(trace.fixes().values())
                .isNotEmpty()
                .allMatch(fix -> fix.whyNoRewrites().startsWith("web/web.yaml is a base"));
    }
}
