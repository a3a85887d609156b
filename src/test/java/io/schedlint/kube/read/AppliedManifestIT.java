package io.schedlint.kube.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.cli.Main;
import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.Template;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.TestDocuments;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** Predicts the template that an apply leaves behind, and compares it with what kubectl and helm really store. */
class AppliedManifestIT {
    private static final String PLAIN = "metadata: {labels: {app: a}}, spec: {containers: [{name: app, image: a}]}";
    private static final String NOTED = PLAIN.replace("a}}", "a}, annotations: {mine: x}}");
    private static final String ANNOTATES = "metadata: {annotations: {reloaded: x}}";
    private static final String TOLERATES = "spec: {tolerations: [{key: spot, operator: Exists}]}";
    private static final String ADDS_VARIABLE = "spec: {containers: [{name: app, env: [{name: SUM, value: hunter2}]}]}";

    /** A template that is applied, another tool's patch to it, and the template that is applied next. */
    private record Story(String name, String first, String patch, String second) {}

    private static final List<Story> STORIES = List.of(
            new Story("annotated", PLAIN, ANNOTATES, PLAIN),
            new Story("annotated-beside-mine", NOTED, ANNOTATES, NOTED),
            new Story("mine-dropped", NOTED, ANNOTATES, PLAIN),
            new Story("mine-added", PLAIN, ANNOTATES, NOTED),
            new Story("adopted", PLAIN, "metadata: {annotations: {mine: x}, labels: {team: b}}", NOTED),
            new Story("null", PLAIN, ANNOTATES, PLAIN.replace("a}}", "a}, annotations: null}")),
            new Story("variable", PLAIN, ADDS_VARIABLE, PLAIN),
            new Story("tolerating", PLAIN, TOLERATES, PLAIN),
            new Story("tolerating-new-image", PLAIN, TOLERATES, PLAIN.replace("image: a", "image: b")),
            new Story("pinned", PLAIN, "spec: {nodeSelector: {disk: ssd}}", NOTED),
            new Story("unpinned", PLAIN.replace("spec: {", "spec: {nodeSelector: {disk: ssd}, "), ANNOTATES, PLAIN),
            new Story("sized", PLAIN, "spec: {containers: [{name: app, resources: {requests: {cpu: 2}}}]}", PLAIN),
            new Story(
                    "sized-and-renamed",
                    PLAIN,
                    "spec: {initContainers: [{name: agent, image: b, resources: {requests: {cpu: 2}}}]}",
                    PLAIN.replace("name: app", "name: web")),
            new Story(
                    "sidecar",
                    PLAIN,
                    "spec: {containers: [{name: agent, image: b, ports: [{containerPort: 80}]}]}",
                    PLAIN));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"client", "server", "helm"})
    void predictsWhatAnApplyStores(String tool) {
        ControlPlane plane = ControlPlane.shared();
        String namespace = "applied-by-" + tool;
        plane.kubectl("create", "namespace", namespace).succeeded();
        apply(plane, tool, namespace, manifests(Story::first));
        for (Story story : STORIES) {
            String patch = "{spec: {template: {" + story.patch() + "}}}";
            plane.kubectl(
                            "patch",
                            "deployment",
                            "is-" + story.name(),
                            "-n",
                            namespace,
                            "--field-manager=other",
                            "-p",
                            TestDocuments.json(new Yaml().load(patch)))
                    .succeeded();
        }
        String snapshot = snapshot(plane);
        ClusterView before = SnapshotReader.read(snapshot, ClusterSettings.DEFAULTS);
        apply(plane, tool, namespace, manifests(Story::second));
        ClusterView after = SnapshotReader.read(snapshot(plane), ClusterSettings.DEFAULTS);
        plane.kubectl("delete", "deployments", "--all", "--wait=false", "-n", namespace)
                .succeeded();

        assertThat(snapshot).doesNotContain("hunter2");
        SoftAssertions.assertSoftly(softly -> {
            for (ClusterObject object : Bundle.objects(manifests(Story::second), namespace)) {
                Template predicted =
                        AppliedManifest.over(before, (Workload) object).template();
                Template old = before.workload(object.key()).template();
                Template stored = after.workload(object.key()).template();
                softly.assertThat(outcome(predicted, old))
                        .as(object.key().name())
                        .isEqualTo(outcome(stored, old));
            }
        });
    }

    private static List<Object> outcome(Template template, Template old) {
        return List.of(
                template.revision().keeps(old.revision()) ? "unchanged" : "rolls out",
                template.labels(),
                template.spec().nodeRules(),
                template.spec().sizing().request());
    }

    private static String manifests(Function<Story, String> template) {
        return STORIES.stream()
                .map(story -> """
                        {apiVersion: apps/v1, kind: Deployment, metadata: {name: is-%s},
                         spec: {replicas: 0, selector: {matchLabels: {app: a}}, template: {%s}}}
                        """.formatted(story.name(), template.apply(story)))
                .collect(Collectors.joining("---\n", "---\n", ""));
    }

    private void apply(ControlPlane plane, String tool, String namespace, String manifests) {
        Io.unchecked(() -> Files.createDirectories(folder.resolve("templates")));
        Io.write(folder.resolve("Chart.yaml"), "{apiVersion: v2, name: all, version: 1.0.0}");
        Path file = Io.write(folder.resolve("templates/all.yaml"), manifests.replace("---\n", "---\n# A story.\n"));
        Result result = tool.equals("helm")
                ? plane.helm("upgrade", "--install", "all", folder, "-n", namespace)
                : plane.kubectl("apply", "--server-side=" + tool.equals("server"), "-n", namespace, "-f", file);
        result.succeeded();
    }

    private static String snapshot(ControlPlane plane) {
        StringWriter out = new StringWriter();
        Main.run(
                new PrintWriter(out),
                new PrintWriter(new StringWriter()),
                "snapshot",
                "--kubeconfig",
                plane.kubeconfig().toString());
        return out.toString();
    }
}
