package io.schedlint.gitops.build;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.files.CopiedTree;
import io.schedlint.gitops.origin.ChartOrigin;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.gitops.origin.ValueParameter;
import io.schedlint.gitops.origin.ValuesLayer;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.model.Lazy;
import io.schedlint.model.workload.Hook;
import io.schedlint.render.FileSet;
import io.schedlint.render.Trees;
import io.schedlint.render.helm.Chart;
import io.schedlint.render.helm.Helm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects what one run of {@code helm template} is given, and runs it. */
public final class HelmBuild {
    private final ChartFiles chart;
    private final String release;
    private final String namespace;
    private final List<ValuesLayer> layers = new ArrayList<>();
    private final List<ValueParameter> parameters = new ArrayList<>();
    private final List<PostRenderer> postRenderers = new ArrayList<>();
    private final Map<String, String> files = new LinkedHashMap<>();
    private String kubernetesVersion = "";
    private List<String> apiVersions = List.of();

    /** @param block has {@code patches} and {@code images} */
    private record PostRenderer(JsonNode block, Origin origin) {}

    public HelmBuild(ChartFiles chart, String release, String namespace) {
        this.chart = chart;
        this.release = release;
        this.namespace = namespace;
    }

    /** Whether only {@code helm test} creates the object. */
    public static boolean isTest(RenderedObject object) {
        JsonNode annotations = object.document().at("/metadata/annotations");
        return annotations.path(Hook.HELM).asText().matches("test(-success|-failure)?")
                && !annotations.has(Hook.ARGO_CD);
    }

    /** Lowest first. There must be one at least. */
    public void add(ValuesLayer layer) {
        layers.add(layer);
    }

    public void add(ValueParameter parameter) {
        parameters.add(parameter);
    }

    /** Sets a value to the content of a file. */
    public void addFile(String name, String content) {
        files.put(name, content);
    }

    public void addPostRenderer(JsonNode block, Origin origin) {
        postRenderers.add(new PostRenderer(block, origin));
    }

    /** Each takes the place of the cluster's own, unless it is empty. */
    public void assume(String version, List<String> apis) {
        kubernetesVersion = version;
        apiVersions = apis;
    }

    /** @param postRendersHooks whether Helm's hooks pass through the post-renderers too */
    public Manifests run(Builder builder, Origin installer, boolean postRendersHooks) {
        Toolchain tools = builder.tools();
        // A schema may refer to any file or URL, which Helm would load.
        List<String> flags = new ArrayList<>(List.of("--skip-schema-validation"));
        parameters.forEach(parameter -> flags.add(parameter.argument()));
        files.forEach((name, content) -> flags.add(setFile(name, content, tools)));
        Helm.Install install = new Helm.Install(
                release,
                namespace,
                kubernetesVersion.isEmpty() ? builder.kubernetesVersion() : kubernetesVersion,
                apiVersions.isEmpty() ? builder.apiVersions() : apiVersions,
                layers.stream()
                        .map(layer -> new ManifestFile("values", null, layer.text()))
                        .toList(),
                List.of(),
                flags);
        Chart helm = new Chart(builder.open(chart), install, tools.runner());
        List<Toolchain.Printed> printed = tools.parse(helm.output(), "helm template");
        List<KustomizeBuild> builds = new ArrayList<>();
        for (PostRenderer postRenderer : postRenderers) {
            printed = postRender(printed, postRenderer, postRendersHooks, tools, builds);
        }
        ChartOrigin.Run run = new ChartOrigin.Run(
                helm,
                new Lazy<>(helm::render),
                Stream.concat(chart.defaults().stream(), layers.stream()).toList(),
                parameters,
                new Lazy<>(() -> builds.stream()
                        .flatMap(build -> build.patches().stream())
                        .toList()),
                installer);
        return Manifests.of(printed.stream()
                .map(object -> new RenderedObject(
                        object.document(),
                        namespace,
                        object.template(),
                        new ChartOrigin(run, object.document()),
                        UnseenValues.NONE))
                .toList());
    }

    private static String setFile(String name, String content, Toolchain tools) {
        // Helm would read "a=/etc/passwd,b" as two parameters.
        if (name.contains("=") || name.contains(",")) {
            throw new InputException("the name of its file parameter " + name + " is not valid");
        }
        FileSet file = new FileSet();
        file.put(Path.of("value"), content);
        return "--set-file=" + name + "=" + tools.copy(file, file.digest()).resolve("value");
    }

    private static List<Toolchain.Printed> postRender(
            List<Toolchain.Printed> printed,
            PostRenderer postRenderer,
            boolean withHooks,
            Toolchain tools,
            List<KustomizeBuild> builds) {
        Map<List<JsonNode>, Toolchain.Printed> passed = new LinkedHashMap<>();
        List<Toolchain.Printed> result = new ArrayList<>();
        for (Toolchain.Printed object : printed) {
            boolean isHook = object.document().at("/metadata/annotations").has(Hook.HELM);
            // Kustomize refuses two objects of one name, and a chart may have one as a hook and again as a part of the
            // release.
            if ((isHook && !withHooks) || passed.putIfAbsent(identity(object.document()), object) != null) {
                result.add(object);
            }
        }
        CopiedTree files = new CopiedTree("the chart's output");
        files.write(
                Path.of("/all.yaml"),
                passed.values().stream()
                        .map(object -> "---\n" + Trees.asYaml(object.document()) + "\n")
                        .collect(Collectors.joining()));
        KustomizeBuild build = new KustomizeBuild(files, ConfinedTree.ROOT, Json.NODES.objectNode());
        build.append("resources", TextNode.valueOf("all.yaml"));
        build.addPatchesAndComponents(postRenderer.block(), postRenderer.origin());
        build.set("images", postRenderer.block().path("images"));
        builds.add(build);
        for (JsonNode document : build.objects(tools)) {
            Toolchain.Printed before = passed.get(identity(document));
            result.add(new Toolchain.Printed(document, before == null ? "" : before.template()));
        }
        return result;
    }

    private static List<JsonNode> identity(JsonNode object) {
        return List.of(
                object.path("apiVersion"),
                object.path("kind"),
                object.at("/metadata/namespace"),
                object.at("/metadata/name"));
    }
}
