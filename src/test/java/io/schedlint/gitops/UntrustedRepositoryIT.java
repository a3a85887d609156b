package io.schedlint.gitops;

import static io.schedlint.gitops.SampleRepository.application;
import static io.schedlint.gitops.SampleRepository.deployment;
import static io.schedlint.gitops.SampleRepository.helmRelease;
import static io.schedlint.gitops.SampleRepository.kustomization;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.gitops.SampleRepository.Checked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test has a file beside the repository, which a careless build would render as the Deployment "outside". */
class UntrustedRepositoryIT {
    @TempDir
    Path folder;

    private SampleRepository repository;

    @BeforeEach
    void createRepository() {
        repository = new SampleRepository(folder)
                .write("../outside/outside.yaml", deployment("outside", "1", "ssd"))
                .write("../outside/values.yaml", "fullnameOverride: outside")
                .write(".git/outside.yaml", deployment("outside", "1", "ssd"))
                .write("cluster/web.yaml", deployment("web", "1", "ssd"));
    }

    private void assertRefused(String words) {
        Checked checked = repository.check();

        assertThat(checked.outcomes())
                .hasSize(2)
                .contains("shop/web schedulable 1")
                .anyMatch(outcome -> outcome.endsWith("/bad unknown 0"));
        assertThat(checked.messages()).contains(words);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            resources: [../../outside/outside.yaml]                          | outside the repository
            resources: [@/outside/outside.yaml]                              | outside the repository
            Resources: [@/outside/outside.yaml]                              | outside the repository
            resources: [../.git/outside.yaml]                                | git's own files
            resources: [link.yaml]                                           | a link that leads out
            configMapGenerator: [{name: a, files: [key=@/outside/values.yaml]}] | outside the repository
            patches: [{PATH: @/outside/outside.yaml}]                        | outside the repository
            transformers: ['{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: @/outside/outside.yaml}'] | outside the repository
            generators: ['{apiVersion: example.com/v1, kind: Script, metadata: {name: a}}'] | runs no plugins
            helmCharts: [{name: a}]                                          | Helm plugin
            resources: [.]                                                   | cycle
            secretGenerator: [{name: a, literals: [hush]}]                   | could quote a Secret
            """)
    void aKustomizationStaysInTheRepository(String fields, String words) throws IOException {
        repository
                .write("bad/kustomization.yaml", fields.replace("@/", folder + "/"))
                .write("cluster/bad.yaml", kustomization("bad", "bad", ""));
        Files.createSymbolicLink(repository.root().resolve("bad/link.yaml"), folder.resolve("outside/outside.yaml"));

        assertRefused(words);
    }

    @Test
    void aChartsLinkIsNotFollowed() throws IOException {
        repository.write("cluster/bad.yaml", helmRelease("bad", ""));
        Files.createSymbolicLink(
                repository.root().resolve("chart/templates/link.yaml"), folder.resolve("outside/outside.yaml"));

        assertRefused("a link that leads out");
    }

    @Test
    void norIsItsDependency() {
        repository
                .write("cluster/bad.yaml", helmRelease("bad", ""))
                .write(
                        "chart/Chart.yaml",
                        "{apiVersion: v2, name: a, version: 1.0.0, dependencies: [{name: b, repository: 'file://../../outside'}]}");

        assertRefused("outside the repository");
    }

    @Test
    void norAValueFile() {
        repository.write(
                "cluster/bad.yaml",
                helmRelease("none", "suspend: true")
                        + application("bad", "chart", "helm: {valueFiles: [../../outside/values.yaml]}"));

        assertRefused("outside the repository");
    }

    @Test
    void aLoopThatInventsNamesEnds() {
        repository
                .write("loop/Chart.yaml", "{apiVersion: v2, name: loop, version: 1.0.0}")
                .write(
                        "loop/templates/next.yaml",
                        helmRelease(
                                "'{{ .Release.Name }}x'",
                                "chart: {spec: {chart: loop, sourceRef: {kind: GitRepository, name: flux-system}}}"))
                .write(
                        "cluster/bad.yaml",
                        helmRelease(
                                "a",
                                "chart: {spec: {chart: loop, sourceRef: {kind: GitRepository, name: flux-system}}}"));

        assertThat(repository.check().messages()).contains("part of a loop");
    }
}
