package io.schedlint.render.kustomize;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.workload.PatchOperation;
import io.schedlint.render.FakeTools;
import io.schedlint.render.OverlayPatch;
import io.schedlint.render.Rewrite;
import io.schedlint.render.SourceFix;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trace;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KustomizationTest {
    private static final String WEB = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 1
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  nodeSelector: {disk: sdd}
                  containers: [{name: app, image: app, resources: {requests: {cpu: 3}}}]
            """;
    private static final String OVERLAY = "namePrefix: prod-\nresources: [../base]\n";

    @TempDir
    Path folder;

    private final FakeTools tools = new FakeTools();

    @BeforeEach
    void writeABaseWithATypo() {
        write("base/kustomization.yaml", "resources: [web.yaml]\n");
        write("base/web.yaml", WEB);
    }

    @AfterEach
    void removeTheDrafts() {
        tools.close();
    }

    @Test
    void aResourceInTheFolderIsEdited() {
        Trace trace = trace("base");

        assertEdit(trace, "base/web.yaml", 10, WEB.replace("sdd", "ssd"));
        assertThat(folder.resolve("base/web.yaml")).hasContent(WEB);
    }

    @Test
    void aPatchFileHasTheLastWordOverTheBase() {
        String patch = """
                kind: Deployment
                metadata: {name: web}
                spec:
                  template:
                    spec:
                      nodeSelector: {disk: sssd} # fast disks
                """;
        write("prod/disk.yaml", patch);
        write("prod/kustomization.yaml", OVERLAY + "patches: [{path: disk.yaml}]\n");

        assertEdit(trace("prod"), "prod/disk.yaml", 6, patch.replace("sssd", "ssd"));
    }

    @Test
    void anInlinePatchIsEditedInsideTheKustomization() {
        String kustomization = OVERLAY + """
                patches:
                - target: {kind: Deployment, name: web}
                  patch: |-
                    - op: replace
                      path: /spec/template/spec/nodeSelector/disk
                      value: sssd
                """;
        write("prod/kustomization.yaml", kustomization);

        assertEdit(trace("prod"), "prod/kustomization.yaml", 8, kustomization.replace("sssd", "ssd"));
    }

    @Test
    void aCountOfReplicasIsEditedWhereTheOverlaySetsIt() {
        write("base/web.yaml", WEB.replace("sdd", "ssd"));
        write("prod/kustomization.yaml", OVERLAY + "replicas: [{name: web, count: 3}]\n");

        assertThat(trace("prod").fixes().values())
                .flatExtracting(SourceFix::rewrites)
                .extracting(Rewrite::text)
                .contains(OVERLAY + "replicas: [{name: web, count: 2}]\n");
    }

    @ParameterizedTest(name = "{0}")
    @ValueSource(booleans = {false, true})
    void aBaseOutsideTheFolderGetsAPatchThatWorksWhenPasted(boolean hasPatches) {
        String patches = hasPatches ? "patches:\n- path: labels.yaml\n" : "";
        write("prod/labels.yaml", "kind: Deployment\nmetadata: {name: web, labels: {tier: front}}\n");
        write("prod/kustomization.yaml", OVERLAY + patches);

        SourceFix fix = trace("prod").fixes().values().iterator().next();
        assertThat(fix.rewrites()).isEmpty();
        assertThat(fix.whyNoRewrites()).startsWith(folder.resolve("base/web.yaml") + " is outside ");
        OverlayPatch patch = Objects.requireNonNull(fix.overlayPatch());
        assertThat(patch.extendsList()).isEqualTo(hasPatches);

        write("prod/kustomization.yaml", OVERLAY + patches + patch.text());
        assertThat(open("prod")
                        .render()
                        .workload(0)
                        .document()
                        .at("/spec/template/spec/nodeSelector/disk")
                        .asText())
                .isEqualTo("ssd");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            its name             | name: web                 | prod/kustomization.yaml
            a pattern of names   | name: w.*                 | prod/kustomization.yaml
            another name         | name: worker              | base/web.yaml
            another kind         | kind: Job                 | base/web.yaml
            a label that it has  | labelSelector: tier=front | prod/kustomization.yaml
            another label value  | labelSelector: tier=back  | base/web.yaml
            """)
    void aPatchOwnsAFieldOnlyIfItsTargetSelectsTheWorkload(String name, String target, String file) {
        write("base/web.yaml", WEB.replace("{name: web}", "{name: web, labels: {tier: front}}"));
        write("prod/kustomization.yaml", OVERLAY + """
                patches:
                - target: {%s}
                  patch: |-
                    - {op: replace, path: /spec/replicas, value: 2}
                """.formatted(target));
        Kustomization prod = open("prod");

        SourceLine place = prod.locate(prod.render().workload(0), PatchOperation.steps("/spec/replicas"));
        assertThat(place.path()).isEqualTo(folder.resolve(file));
    }

    private void assertEdit(Trace trace, String file, int line, String edited) {
        assertThat(trace.fields().values())
                .extracting(SourceLine::title)
                .containsExactly(folder.resolve(file) + ":" + line);
        assertThat(trace.fixes().values())
                .flatExtracting(SourceFix::rewrites)
                .singleElement()
                .satisfies(rewrite -> {
                    assertThat(rewrite.file().path()).isEqualTo(folder.resolve(file));
                    assertThat(rewrite.text()).isEqualTo(edited);
                });
    }

    private Trace trace(String name) {
        return FakeTools.tracer(open(name)).trace(0);
    }

    private Kustomization open(String name) {
        return new Kustomization(folder.resolve(name), "shop", tools);
    }

    private void write(String name, String text) {
        FakeTools.write(folder.resolve(name), text);
    }
}
