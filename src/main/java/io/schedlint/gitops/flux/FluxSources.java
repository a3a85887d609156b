package io.schedlint.gitops.flux;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.gitops.build.ChartFiles;
import io.schedlint.gitops.build.RemoteChart;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.controller.RenderContext;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files or the chart that a {@code sourceRef} or {@code chartRef} stands for. */
public final class FluxSources {
    public static final Kind GIT_REPOSITORY = kind("GitRepository");

    /** The source that {@code flux bootstrap} and the Flux Operator create, often without a file in the repository. */
    public static final ObjectKey BOOTSTRAP = new ObjectKey(GIT_REPOSITORY, "flux-system", "flux-system");

    private static final int MOST_LEVELS = 5;

    /** @param ignore the source's {@code spec.ignore}; null if it has none */
    record Artifact(ConfinedTree files, @Nullable String ignore) {}

    private final RenderContext context;
    private int level;

    FluxSources(RenderContext context) {
        this.context = context;
    }

    /** @param namespace that of the object that holds the reference */
    public static ObjectKey keyOf(JsonNode reference, String namespace) {
        String named = reference.path("namespace").asText("");
        return new ObjectKey(
                kind(reference.path("kind").asText()),
                named.isEmpty() ? namespace : named,
                reference.path("name").asText());
    }

    /** The branch, tag or commit of a GitRepository. */
    public static String revision(RenderedObject repository) {
        return Stream.of("commit", "name", "semver", "tag", "branch")
                .map(field -> repository.text("/spec/ref/" + field, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("master");
    }

    Artifact files(ObjectKey key) {
        if (key.kind().equals(kind("ExternalArtifact"))) {
            if (++level > MOST_LEVELS) {
                throw new InputException("the ArtifactGenerators of its source form a loop");
            }
            Artifact artifact = new Artifact(ArtifactGenerators.generate(key, context.catalog(), this), "");
            level--;
            return artifact;
        }
        RenderedObject defined = context.catalog().find(key.kind(), key.namespace(), key.name());
        if (defined == null && (key.equals(context.ownSource()) || key.equals(BOOTSTRAP))) {
            return new Artifact(context.repository(), null);
        }
        RenderedObject source = require(key);
        if (key.kind().equals(GIT_REPOSITORY)) {
            context.identity().requireWorkingTree(source.text("/spec/url", ""), revision(source));
        } else if (!key.equals(context.ownSource())) {
            throw new InputException(
                    "its source " + source.title() + " is not this git repository, and schedlint does not fetch it");
        }
        if (!source.spec().path("include").isEmpty()) {
            throw new InputException(
                    "its source " + source.title() + " includes other repositories, which schedlint does not fetch");
        }
        return new Artifact(context.repository(), source.spec().path("ignore").textValue());
    }

    /** The chart of a {@code chartRef}. */
    ChartFiles chart(ObjectKey key) {
        if (key.kind().equals(kind("HelmChart"))) {
            return chart(require(key).spec(), key.namespace());
        }
        if (!key.kind().equals(kind("OCIRepository"))) {
            ConfinedTree files = files(key).files();
            List<Path> top = files.list(ConfinedTree.ROOT);
            return ChartFiles.in(files, top.size() == 1 && files.isFolder(top.get(0)) ? top.get(0) : ConfinedTree.ROOT);
        }
        RenderedObject source = require(key);
        String version = source.text(
                "/spec/ref/digest", source.text("/spec/ref/semver", source.text("/spec/ref/tag", "latest")));
        if (!version.startsWith("sha256:")
                && (source.spec().path("ref").has("semverFilter") || version.matches("[a-uwyzA-Z_].*"))) {
            throw new InputException(
                    "its source " + source.title() + " names no version, range or digest that Helm can fetch");
        }
        return fetch(new RemoteChart(
                source.text("/spec/url", ""),
                "",
                version,
                source.spec().path("insecure").asBoolean()));
    }

    /** @param spec of a HelmChart, or the template of one in a HelmRelease */
    ChartFiles chart(JsonNode spec, String namespace) {
        ObjectKey key = keyOf(spec.path("sourceRef"), namespace);
        String name = spec.path("chart").asText();
        ChartFiles chart;
        if (key.kind().equals(kind("HelmRepository"))) {
            RenderedObject source = require(key);
            chart = fetch(RemoteChart.in(
                    source.text("/spec/url", ""),
                    name,
                    spec.path("version").asText(""),
                    source.spec().path("insecure").asBoolean()));
        } else {
            ConfinedTree files = files(key).files();
            chart = ChartFiles.in(files, files.fromRoot(name));
        }
        ConfinedTree files = chart.files();
        return chart.withValuesFiles(spec.path("valuesFiles")
                .valueStream()
                .map(file -> files.fromRoot(file.asText()))
                .filter(file -> files.isFile(file)
                        || !spec.path("ignoreMissingValuesFiles").asBoolean())
                .toList());
    }

    private ChartFiles fetch(RemoteChart chart) {
        return context.builder().tools().charts().get(chart);
    }

    private RenderedObject require(ObjectKey key) {
        RenderedObject source = context.catalog().find(key.kind(), key.namespace(), key.name());
        if (source == null) {
            throw new InputException("its source %s %s/%s is not among the objects that were rendered"
                    .formatted(key.kind().title(), key.namespace(), key.name()));
        }
        FluxSpecs.requireKnown(source, Set.of("secretRef", "verify"));
        return source;
    }

    private static Kind kind(String title) {
        return new Kind("source.toolkit.fluxcd.io", title);
    }
}
