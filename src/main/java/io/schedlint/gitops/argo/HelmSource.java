package io.schedlint.gitops.argo;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.gitops.build.ChartFiles;
import io.schedlint.gitops.build.HelmBuild;
import io.schedlint.gitops.build.Manifests;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.build.UnseenValues;
import io.schedlint.gitops.controller.RenderContext;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.files.Glob;
import io.schedlint.gitops.files.RepositoryIdentity;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.gitops.origin.ValueParameter;
import io.schedlint.gitops.origin.ValuesLayer;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.Trees;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Renders a chart for an Application. Lowest first, its values are the value files, the inline values, and the parameters. */
final class HelmSource {
    private static final Pattern BUILD_VARIABLE = Pattern.compile("\\$\\$|\\$\\{?((?:ARGOCD_|KUBE_)\\w+)}?");

    private final ApplicationSource source;
    private final ChartFiles chart;
    private final RenderContext context;
    private final JsonNode block;
    private final Origin origin;

    HelmSource(ApplicationSource source, ChartFiles chart, RenderContext context) {
        this.source = source;
        this.chart = chart;
        this.context = context;
        this.block = source.fields().path("helm");
        this.origin = source.origin().below("helm");
    }

    Manifests render() {
        String namespace = ApplicationSource.namespace(source.application());
        HelmBuild build =
                new HelmBuild(chart, text("releaseName", source.application().name()), text("namespace", namespace));
        build.assume(
                text("kubeVersion", ""),
                block.path("apiVersions").valueStream().map(JsonNode::asText).toList());
        block.path("valueFiles")
                .forEach(file -> valueFiles(expand(file.asText())).forEach(build::add));
        String values = text("values", "");
        if (values.isBlank() || block.path("valuesObject").isObject()) {
            build.add(ValuesLayer.of(block.path("valuesObject"), origin.below("valuesObject")));
        } else {
            JsonNode parsed = ValuesLayer.parse(values, "helm.values");
            build.add(new ValuesLayer(parsed, values, origin.parsed(List.of("values"), parsed)));
        }
        for (String index : Trees.steps(block.path("parameters"))) {
            JsonNode parameter = block.at("/parameters/" + index);
            String value = expand(parameter.path("value").asText(""));
            build.add(new ValueParameter(
                    parameter.path("forceString").asBoolean() ? "--set-string" : "--set",
                    parameter.path("name").asText(),
                    value.matches("\\{.*}") ? value : value.replaceAll("(?<!\\\\),", "\\\\,"),
                    origin.below("parameters", index, "value")));
        }
        for (JsonNode parameter : block.path("fileParameters")) {
            FileReference file = locate(expand(parameter.path("path").asText()));
            ManifestFile content = file.files.read(file.path);
            build.addFile(parameter.path("name").asText(), content.text());
        }
        return build.run(context.builder(), source.application().origin(), true)
                .filter(object -> !HelmBuild.isTest(object))
                .map(object -> new RenderedObject(
                        object.document(), namespace, object.template(), object.origin(), object.unseen()));
    }

    private record FileReference(ConfinedTree files, Path path) {}

    private List<ValuesLayer> valueFiles(String reference) {
        String fixed = Glob.fixedStart(reference);
        FileReference start = locate(fixed);
        ConfinedTree files = start.files;
        List<Path> paths = List.of(start.path);
        if (!fixed.equals(reference) && files.isFolder(start.path)) {
            Glob glob = Glob.of(reference.substring(fixed.length()));
            paths = files.walk(start.path, folder -> true).stream()
                    .filter(path -> glob.matches(start.path, path))
                    .toList();
        }
        List<ValuesLayer> layers = paths.stream()
                .filter(files::isFile)
                .map(files::read)
                .map(ValuesLayer::of)
                .toList();
        if (layers.isEmpty() && !block.path("ignoreMissingValueFiles").asBoolean()) {
            throw new InputException("its value file " + reference + " does not exist");
        }
        return layers;
    }

    /** A path starts at the chart, with a slash at the root of the chart's source, and with $NAME at the root of that source. */
    private FileReference locate(String reference) {
        if (reference.contains("://")) {
            throw new InputException("its value file " + RepositoryIdentity.withoutCredentials(reference)
                    + " is outside the repository, and schedlint does not fetch it");
        }
        if (!reference.startsWith("$")) {
            ConfinedTree files = chart.files();
            return new FileReference(
                    files,
                    reference.startsWith("/") ? files.fromRoot(reference) : files.resolve(chart.folder(), reference));
        }
        String[] parts = reference.substring(1).split("/", 2);
        ApplicationSource lender = ApplicationController.sources(source.application()).stream()
                .filter(other -> other.text("ref").equals(parts[0]))
                .findFirst()
                .orElseThrow(() -> new InputException("none of its sources has the ref " + parts[0]));
        context.identity().requireWorkingTree(lender.url(), lender.revision());
        return new FileReference(
                context.repository(), context.repository().fromRoot(parts.length == 1 ? "" : parts[1]));
    }

    /** Fills in Argo CD's build environment. What depends on the commit stays a variable. */
    private String expand(String text) {
        RenderedObject application = source.application();
        return BUILD_VARIABLE
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        switch (Objects.toString(match.group(1), "")) {
                            case "" -> "$";
                            case "ARGOCD_APP_NAME" -> application.name();
                            case "ARGOCD_APP_NAMESPACE" -> ApplicationSource.namespace(application);
                            case "ARGOCD_APP_PROJECT_NAME" -> application.text("/spec/project", "default");
                            case "ARGOCD_APP_SOURCE_PATH" -> source.path();
                            case "ARGOCD_APP_SOURCE_REPO_URL" -> source.url();
                            case "ARGOCD_APP_SOURCE_TARGET_REVISION" -> source.revision();
                            default -> UnseenValues.placeholder(match.group(1));
                        }));
    }

    private String text(String field, String otherwise) {
        String text = block.path(field).asText("");
        return text.isEmpty() ? otherwise : text;
    }
}
