package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.Result;
import io.schedlint.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckKustomizationIT {
    private static final String BASE = "kustomize/base/app.yaml";
    private static final String OVERLAY = "kustomize/prod/kustomization.yaml";

    @TempDir
    Path folder;

    private Workspace workspace;

    @BeforeEach
    void copyTheKustomization() {
        workspace = new Workspace(folder);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a patch of the second container    | prod/size.yaml          | 12 | 512Mi | 512Gi
            a JSON Patch within the overlay    | prod/kustomization.yaml | 17 | amd64 | amd46
            """)
    void aFaultIsToldAndMendedWhereItIsWritten(String name, String file, int line, String right, String wrong) {
        String path = "kustomize/" + file;
        String sound = workspace.read(path);
        workspace.replace(path, right, wrong);

        JsonNode result = check("-o", "sarif").json().at("/runs/0/results/0");
        assertThat(result.at("/locations/0/physicalLocation/artifactLocation/uri")
                        .asText())
                .isEqualTo(path);
        assertThat(result.at("/locations/0/physicalLocation/region/startLine").asInt())
                .isEqualTo(line);
        assertThat(result.at("/fixes/0/artifactChanges/0/artifactLocation/uri").asText())
                .isEqualTo(path);
        assertThat(workspace.read(path)).contains(wrong);

        assertThat(check("--fix").succeeded().out())
                .contains("Deployment shop/prod-web will run (2 pods)  " + BASE + ":7");
        assertThat(workspace.read(path)).isEqualTo(sound);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            an overlay with patches              | kustomize/prod
            one without, on top of that one      | kustomize/top
            one whose base is behind a link      | kustomize/linked
            one that is named through a link     | shortcut
            """)
    void aBaseIsLeftAloneAndThePatchThatIsShownWorksWhenPasted(String name, String overlay) throws IOException {
        workspace.write("kustomize/top/kustomization.yaml", "nameSuffix: -eu\nresources: [../prod]\n");
        workspace.write("kustomize/linked/kustomization.yaml", "resources: [base]\npatches:\n");
        Files.createSymbolicLink(folder.resolve("kustomize/linked/base"), Path.of("../base"));
        Files.createSymbolicLink(folder.resolve("shortcut"), Path.of("kustomize/prod"));
        workspace.replace(BASE, "ssd", "sdd");
        String base = workspace.read(BASE);
        String file = overlay + "/kustomization.yaml";
        String kustomization = workspace.read(file);

        Result result = workspace.check("-k", overlay, "--fix");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("base/app.yaml is outside " + overlay, file);
        assertThat(result.out()).contains("base/app.yaml:19");
        assertThat(workspace.read(BASE)).isEqualTo(base);
        assertThat(workspace.read(file)).isEqualTo(kustomization);

        workspace.write(
                file, kustomization + result.out().substring(0, result.out().indexOf("\n\n") + 1));
        workspace.check("-k", overlay).succeeded();
    }

    @Test
    void aBaseIsEditedOnlyWhereItIsNamed() {
        String sound = workspace.read(BASE);
        workspace.replace(BASE, "ssd", "sdd");

        JsonNode fix = check("-o", "json").json().at("/workloads/0/fixes/0");

        assertThat(fix.has("edits")).isFalse();
        assertThat(fix.at("/overlayPatch/file").asText()).isEqualTo(OVERLAY);
        assertThat(fix.at("/overlayPatch/text").asText()).contains("value: ssd");

        workspace.check("-k", "kustomize/base", "--fix").succeeded();
        assertThat(workspace.read(BASE)).isEqualTo(sound);
    }

    @Test
    void aCountOfReplicasIsMendedInTheOverlayIfThatIsAllowed() {
        workspace.replace(OVERLAY, "count: 2", "count: 400");
        assertThat(check("--fix").err()).contains("only with --allow-concessions");
        check("--fix", "--allow-concessions").succeeded();
        assertThat(workspace.read(OVERLAY)).contains("count: 16 # one may fail");
    }

    @Test
    void aComponentsPatchOverridesTheBase() {
        workspace.replace(OVERLAY, "replicas:", "components: [disk]\nreplicas:");
        workspace.write("kustomize/prod/disk/kustomization.yaml", """
                apiVersion: kustomize.config.k8s.io/v1alpha1
                kind: Component
                patches:
                  - patch: |
                      apiVersion: apps/v1
                      kind: Deployment
                      metadata: {name: web}
                      spec: {template: {spec: {nodeSelector: {disk: spining}}}}
                """);
        String base = workspace.read(BASE);
        check("--fix").succeeded();
        assertThat(workspace.read("kustomize/prod/disk/kustomization.yaml")).contains("{disk: spinning}");
        assertThat(workspace.read(BASE)).isEqualTo(base);
    }

    @Test
    void anEditThatTheBuildUndoesIsNotMade() {
        workspace.replace(OVERLAY, "replicas:", "transformers: [disk.yaml]\nreplicas:");
        workspace.write("kustomize/prod/disk.yaml", """
                apiVersion: builtin
                kind: PatchTransformer
                metadata: {name: disk}
                target: {kind: Deployment}
                patch: '[{"op": "add", "path": "/spec/template/spec/nodeSelector/disk", "value": "spining"}]'
                """);
        String base = workspace.read(BASE);
        Result result = check("--fix");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).containsSubsequence("nor a new patch in " + OVERLAY, "+        disk: spinning");
        assertThat(workspace.read(BASE)).isEqualTo(base);
    }

    @Test
    void aFailedBuildExitsWithKustomizesMessage() {
        workspace.replace(OVERLAY, "size.yaml", "gone.yaml");
        Result result = check();
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err())
                .startsWith("schedlint: kubectl kustomize failed: ")
                .contains("gone.yaml");
    }

    private Result check(Object... more) {
        return workspace.command("-k", "kustomize/prod").with(more).run();
    }
}
