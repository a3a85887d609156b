package io.schedlint.cli;

import static io.schedlint.gitops.SampleRepository.deployment;
import static io.schedlint.gitops.SampleRepository.helmRelease;
import static io.schedlint.gitops.SampleRepository.kustomization;
import static io.schedlint.gitops.SampleRepository.object;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.document.json.Json;
import io.schedlint.gitops.SampleRepository;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Tools;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckGitopsIT {
    @TempDir
    Path folder;

    private SampleRepository repository;

    @BeforeEach
    void createRepository() {
        repository = new SampleRepository(folder);
    }

    private Result check(Object... arguments) {
        Path snapshot = Io.write(
                folder.resolve("cluster.yaml"),
                Scenario.nodes("a disk=ssd").objects().stream()
                        .map(object -> "---\n" + Json.text(object) + "\n")
                        .collect(Collectors.joining()));
        return Schedlint.command("check", "--snapshot", snapshot)
                .with(arguments)
                .environment("PATH", Tools.kubernetes("helm").getParent() + File.pathSeparator + System.getenv("PATH"))
                .environment("XDG_CACHE_HOME", folder)
                .environment("KUBECONFIG", folder.resolve("no-kubeconfig"))
                .in(repository.root())
                .run();
    }

    @Test
    void countsWhatWasNotJudgedAndFixesTheRest() {
        repository.write(
                "cluster/all.yaml",
                helmRelease("cart", "values:\n  nodeSelector:\n    disk: sdd") + kustomization("lost", "gone", ""));

        Result before = check("--gitops", "cluster");
        Result fixed = check("--gitops", "cluster", "--fix", "-o", "json");

        assertThat(before.status()).isEqualTo(1);
        assertThat(before.out())
                .contains("nodeSelector.disk in cluster/all.yaml:9", "there is no folder gone", "Judged 1 of 2");
        assertThat(fixed.succeeded().json().at("/gitops/notRendered").asInt()).isEqualTo(1);
        assertThat(Io.read(repository.root().resolve("cluster/all.yaml"))).contains("disk: ssd");
    }

    @Test
    void failsIfNothingCouldBeRendered() {
        repository.write("cluster/all.yaml", kustomization("lost", "gone", ""));

        Result result = check("--gitops", "cluster");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("no workload could be rendered: Kustomization lost: there is no folder gone");
    }

    @Test
    void printsNoValueFromASecret() {
        repository
                .write("web/web.yaml", deployment("web", "1", "${DISK}"))
                .write(
                        "cluster/all.yaml",
                        kustomization("apps", "web", "postBuild: {substituteFrom: [{kind: Secret, name: s}]}")
                                + helmRelease("cart", "valuesFrom: [{kind: Secret, name: s, valuesKey: VALUES}]")
                                + helmRelease("broken", "valuesFrom: [{kind: Secret, name: s, valuesKey: BROKEN}]")
                                + object(
                                        "v1",
                                        "Secret",
                                        "s",
                                        "stringData: {DISK: hush, VALUES: 'nodeSelector: {hush: hush}', BROKEN: 'replicas: hush'}"));

        for (String format : List.of("text", "json")) {
            Result result = check("--gitops", "cluster", "--fix", "--allow-concessions", "-o", format);

            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out() + result.err())
                    .contains("selector-value", "selector-key", "not valid")
                    .doesNotContain("hush");
        }
    }

    @Test
    void aChartSeesTheClustersApisAndThoseOfTheFlag() {
        repository.write("chart/templates/more.yaml", """
                {{- if and (.Capabilities.APIVersions.Has "apps/v1/Deployment") (.Capabilities.APIVersions.Has "example.com/v1") }}
                %s{{ end }}
                """.formatted(deployment("exporter", "1", "ssd")));

        assertThat(check("--chart", "chart").succeeded().out()).doesNotContain("exporter");
        assertThat(check("--chart", "chart", "--api-versions", "example.com/v1")
                        .succeeded()
                        .out())
                .contains("exporter");
    }
}
