package io.schedlint.render.helm;

import io.schedlint.document.InputException;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.SourceFiles;
import io.schedlint.render.ToolRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chart's files: the user's own folder, or a copy of a package. A reference is fetched once, however often it is rendered. */
public final class ChartFolder {
    static final String VALUES_TEMPLATE = "templates/schedlint-merged-values.yaml";

    private final ToolRunner toolRunner;
    private final Path chart;
    private final boolean own;
    private @Nullable Path unpacked;

    private ChartFolder(ToolRunner toolRunner, Path chart, boolean own) {
        this.toolRunner = toolRunner;
        this.chart = chart;
        this.own = own;
    }

    /** @param reference a folder, a package, or anything that {@code helm pull} takes */
    public static ChartFolder open(String reference, @Nullable String version, ToolRunner toolRunner) {
        Path path = Path.of(reference);
        if (Files.exists(path)) {
            if (version != null) {
                throw new InputException(
                        "--chart-version is for a chart in a repository, and " + reference + " is on disk");
            }
            return new ChartFolder(toolRunner, path, Files.isDirectory(path));
        }
        if (reference.startsWith(".") || path.isAbsolute() || path.getNameCount() == 1) {
            throw new InputException("cannot read " + reference + ": no such file or folder");
        }
        try {
            Path folder = toolRunner.newFolder();
            List<String> pull = new ArrayList<>(List.of("helm", "pull", "--untar", "--untardir=" + folder));
            if (version != null) {
                pull.add("--version=" + version);
            }
            pull.addAll(List.of("--", reference));
            toolRunner.run(pull);
            return new ChartFolder(toolRunner, chartIn(folder), false);
        } catch (IOException e) {
            throw InputException.cannot("fetch " + reference, e);
        }
    }

    /** What to give to {@code helm template}. */
    Path path() {
        return chart;
    }

    /** A file by its name within the chart; null if there is none. Only the user's own has a path. */
    @Nullable
    ManifestFile file(String name) {
        Path path = folder().resolve(name).normalize();
        if (!Files.isRegularFile(path)) {
            return null;
        }
        ManifestFile file = SourceFiles.read(path);
        return own ? file : new ManifestFile(folder().getFileName() + "/" + name, null, file.text());
    }

    /** A copy of the chart with an extra template that prints the values, since only Helm knows how it merges them. */
    Path withValuesTemplate() {
        try {
            Path original = folder();
            return toolRunner.newFolder(copy -> {
                Path templates = Files.createDirectory(copy.resolve("templates"));
                Files.writeString(copy.resolve(VALUES_TEMPLATE), "values: {{ toJson .Values | b64enc }}\n");
                if (Files.isDirectory(original.resolve("templates"))) {
                    SourceFiles.linkRest(original.resolve("templates"), templates);
                }
                SourceFiles.linkRest(original, copy);
            });
        } catch (IOException e) {
            throw InputException.cannot("make a draft of " + chart, e);
        }
    }

    /** A package is unpacked only when there is something to trace, and after Helm has accepted it. */
    private Path folder() {
        if (Files.isDirectory(chart)) {
            return chart;
        }
        if (unpacked == null) {
            try {
                Path folder = toolRunner.newFolder();
                toolRunner.run(List.of("tar", "-xzf", chart.toAbsolutePath().toString(), "-C", folder.toString()));
                unpacked = chartIn(folder);
            } catch (IOException e) {
                throw InputException.cannot("unpack " + chart, e);
            }
        }
        return unpacked;
    }

    private static Path chartIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> Files.exists(entry.resolve("Chart.yaml")))
                    .findFirst()
                    .orElseThrow(() -> new IOException("it holds no Chart.yaml"));
        }
    }
}
