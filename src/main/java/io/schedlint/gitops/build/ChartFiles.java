package io.schedlint.gitops.build;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.origin.ValuesLayer;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.FileSet;
import io.schedlint.render.FileTree;
import io.schedlint.render.Trees;
import io.schedlint.render.helm.ChartFolder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A chart in a repository or in the cache.
 *
 * @param valuesFiles if there are any, they take the place of the chart's values.yaml
 * @param fetched where a fetched chart is on the disk; null for a chart of the repository
 */
public record ChartFiles(
        ConfinedTree files,
        Path folder,
        List<Path> valuesFiles,
        @Nullable Path fetched) {
    private static final int MOST_LEVELS = 8;

    public static ChartFiles in(ConfinedTree files, Path folder) {
        if (!isChart(files, folder)) {
            throw new InputException("there is no chart in " + files.name(folder));
        }
        return new ChartFiles(files, folder, List.of(), null);
    }

    public static boolean isChart(FileTree files, Path folder) {
        return files.isFile(folder.resolve("Chart.yaml"));
    }

    public ChartFiles withValuesFiles(List<Path> paths) {
        return new ChartFiles(files, folder, paths, fetched);
    }

    public String version() {
        return yaml("Chart.yaml").path("version").asText();
    }

    public boolean hasSameFiles(ChartFiles other) {
        return contents().equals(other.contents());
    }

    private List<String> contents() {
        return Stream.concat(
                        Stream.of(FileSet.below(files, folder).digest()),
                        valuesFiles.stream().map(file -> files.read(file).text()))
                .toList();
    }

    List<ValuesLayer> defaults() {
        return valuesFiles.stream().map(files::read).map(ValuesLayer::of).toList();
    }

    /** Helm gets a copy of the repository's chart, since it would follow links and dependencies out of the repository. */
    ChartFolder open(Toolchain tools) {
        Path cached = fetched;
        if (cached != null && valuesFiles.isEmpty()) {
            return new ChartFolder(tools.runner(), cached, name -> null, cached::toString);
        }
        FileSet copy = new FileSet();
        addTo(copy, Path.of(""), tools, 0);
        defaults().stream()
                .map(ValuesLayer::values)
                .reduce(Trees::merged)
                .ifPresent(values -> copy.put(Path.of("values.yaml"), Trees.asYaml(values)));
        String digest = copy.digest();
        return new ChartFolder(tools.runner(), tools.copy(copy, digest), this::ownFile, () -> digest);
    }

    private @Nullable ManifestFile ownFile(String name) {
        Path path = folder.resolve(name).normalize();
        return fetched == null && path.startsWith(folder) && files.isFile(path) ? files.read(path) : null;
    }

    private void addTo(FileSet copy, Path target, Toolchain tools, int level) {
        if (level > MOST_LEVELS) {
            throw new InputException("the dependencies of the chart in " + files.name(folder) + " form a loop");
        }
        copy.addFolder(files, folder, target);
        if (fetched != null) {
            return;
        }
        Set<String> added = new HashSet<>();
        for (JsonNode dependency : dependencies("Chart.yaml", "requirements.yaml")) {
            String name = dependency.path("name").asText();
            if (!isVendored(name)
                    && added.add(name + " " + dependency.path("version").asText())) {
                find(dependency, tools)
                        .addTo(copy, target.resolve("charts/dependency-" + added.size()), tools, level + 1);
            }
        }
    }

    private ChartFiles find(JsonNode dependency, Toolchain tools) {
        String name = dependency.path("name").asText();
        String repository = dependency.path("repository").asText();
        if (repository.startsWith("file://")) {
            return in(files, files.resolve(folder, repository.substring("file://".length())));
        }
        List<JsonNode> locked = dependencies("Chart.lock", "requirements.lock")
                .valueStream()
                .filter(entry -> entry.path("name").asText().equals(name))
                .toList();
        String version = dependency.path("version").asText();
        RemoteChart chart = RemoteChart.in(repository, name, version, false);
        return tools.charts()
                .get(
                        chart.isPinned() || locked.size() != 1
                                ? chart
                                : RemoteChart.in(
                                        repository,
                                        name,
                                        locked.get(0).path("version").asText(),
                                        false));
    }

    private boolean isVendored(String name) {
        Path charts = folder.resolve("charts");
        return files.isFolder(charts)
                && files.list(charts).stream()
                        .anyMatch(entry ->
                                entry.getFileName().toString().matches(Pattern.quote(name) + "(-v?\\d.*\\.tgz)?"));
    }

    private JsonNode dependencies(String file, String olderFile) {
        JsonNode listed = yaml(file).path("dependencies");
        return listed.isEmpty() ? yaml(olderFile).path("dependencies") : listed;
    }

    private JsonNode yaml(String name) {
        Path path = folder.resolve(name);
        return files.isFile(path)
                ? Documents.single(files.read(path).text(), files.name(path)).value()
                : Json.NODES.missingNode();
    }
}
