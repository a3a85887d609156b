package io.schedlint.gitops.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.InputException;
import io.schedlint.gitops.build.ChartFiles;
import io.schedlint.gitops.build.Manifests;
import io.schedlint.gitops.build.RemoteChart;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.controller.RenderContext;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.files.Glob;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.gitops.origin.ValuesLayer;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.Trees;
import io.schedlint.render.kustomize.KustomizeInputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One source of an Application.
 *
 * @param origin of those fields
 */
public record ApplicationSource(RenderedObject application, JsonNode fields, Origin origin) {
    private static final String SKIP = "+argocd:skip-file-rendering";

    static ApplicationSource at(RenderedObject application, String... path) {
        return new ApplicationSource(
                application,
                Trees.at(application.document(), List.of(path)),
                application.origin().below(path));
    }

    static String namespace(RenderedObject application) {
        return application.text("/spec/destination/namespace", "default");
    }

    public String url() {
        return text("repoURL");
    }

    public String revision() {
        return text("targetRevision");
    }

    /** Empty for a remote chart, and for a source that only lends its files to another. */
    public String path() {
        return text("chart").isEmpty() && !url().startsWith("oci://") ? text("path") : "";
    }

    String text(String field) {
        return fields.path(field).asText("");
    }

    Manifests render(RenderContext context) {
        if (!text("chart").isEmpty() || url().startsWith("oci://")) {
            // Argo CD writes the URL of an OCI registry without a scheme.
            RemoteChart chart = text("chart").isEmpty()
                    ? new RemoteChart(url(), "", revision(), false)
                    : RemoteChart.in(
                            url().contains("://") ? url() : "oci://" + url(),
                            text("chart"),
                            revision().equals("HEAD") ? "" : revision(),
                            false);
            return new HelmSource(this, context.builder().tools().charts().get(chart), context).render();
        }
        if (path().isEmpty() && !text("ref").isEmpty()) {
            return Manifests.of(List.of());
        }
        if (url().isEmpty()) {
            throw new InputException("it has no source");
        }
        context.identity().requireWorkingTree(url(), revision());
        ConfinedTree files = context.repository();
        Path folder = files.requireFolder(files.fromRoot(path()));
        return overridden(files, folder.resolve(".argocd-source.yaml"))
                .overridden(files, files.resolve(folder, ".argocd-source-" + application.name() + ".yaml"))
                .render(context, folder);
    }

    private Manifests render(RenderContext context, Path folder) {
        ConfinedTree files = context.repository();
        String tool = Stream.of("plugin", "helm", "kustomize", "directory")
                .filter(block -> block.equals("plugin")
                        ? fields.path(block).isObject()
                        : !fields.path(block).isEmpty())
                .findFirst()
                .orElse(
                        ChartFiles.isChart(files, folder)
                                ? "helm"
                                : KustomizeInputs.fileIn(files, folder) != null ? "kustomize" : "directory");
        return switch (tool) {
            case "plugin" -> throw new InputException("it is rendered by a plugin, and schedlint runs no plugins");
            case "helm" -> new HelmSource(this, ChartFiles.in(files, folder), context).render();
            case "kustomize" -> KustomizeSource.render(this, folder, context);
            default -> directory(files, folder);
        };
    }

    /** The file is a JSON Merge Patch of the source, and cannot change where that is. */
    private ApplicationSource overridden(ConfinedTree files, Path path) {
        if (!files.isFile(path)) {
            return this;
        }
        ValuesLayer file = ValuesLayer.of(files.read(path));
        JsonNode patch = ((ObjectNode) file.values()).deepCopy().retain("helm", "kustomize", "directory", "plugin");
        return new ApplicationSource(
                application,
                Trees.merged(fields, patch),
                field -> (field.size() < 2
                                        || Trees.at(patch, field.subList(0, 2)).isMissingNode()
                                ? origin
                                : file.origin())
                        .find(field));
    }

    private Manifests directory(ConfinedTree files, Path folder) {
        JsonNode options = fields.path("directory");
        String include = options.path("include").asText("");
        String exclude = options.path("exclude").asText("");
        Glob included = Glob.greedy(include.isEmpty() ? "*" : include);
        Glob excluded = Glob.greedy(exclude);
        List<Manifests> parts = new ArrayList<>();
        for (Path path : files.walk(folder, entry -> options.path("recurse").asBoolean())) {
            if (files.isFile(path)
                    && path.toString().matches(".*\\.(ya?ml|json|jsonnet)")
                    && included.matches(folder, path)
                    && !excluded.matches(folder, path)) {
                ManifestFile file = files.read(path);
                if (!file.text().contains(SKIP)) {
                    parts.add(
                            path.toString().endsWith(".jsonnet")
                                    ? Manifests.none(file.name() + " is Jsonnet, which schedlint does not evaluate")
                                    : Manifests.in(file, namespace(application)));
                }
            }
        }
        return Manifests.join(parts);
    }
}
