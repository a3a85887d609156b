package io.schedlint.render.helm;

import io.schedlint.document.InputException;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.FileSet;
import io.schedlint.render.FileTree;
import io.schedlint.render.SourceFiles;
import io.schedlint.render.ToolRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chart's files: the user's own folder, or a copy of a package. A reference is fetched once, however often it is rendered. */
public final class ChartFolder {
    static final String VALUES_TEMPLATE = "templates/schedlint-merged-values.yaml";

    private final ToolRunner toolRunner;
    private final Path chart;
    private final Function<String, @Nullable ManifestFile> ownFiles;
    private final Supplier<String> digest;
    private @Nullable Path unpacked;

    /**
     * @param ownFiles finds a file that the user can edit, by its name within the chart
     * @param digest equal for charts with equal files
     */
    public ChartFolder(
            ToolRunner toolRunner,
            Path chart,
            Function<String, @Nullable ManifestFile> ownFiles,
            Supplier<String> digest) {
        this.toolRunner = toolRunner;
        this.chart = chart;
        this.ownFiles = ownFiles;
        this.digest = digest;
    }

    /** @param reference a folder, a package, or anything that {@code helm pull} takes */
    public static ChartFolder open(String reference, @Nullable String version, ToolRunner toolRunner) {
        Path path = Path.of(reference);
        if (Files.exists(path)) {
            if (version != null) {
                throw new InputException(
                        "--chart-version is for a chart in a repository, and " + reference + " is on disk");
            }
            return new ChartFolder(toolRunner, path, name -> fileIn(path, name), () -> digestOf(path));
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
            return new ChartFolder(toolRunner, chartIn(folder), name -> null, folder::toString);
        } catch (IOException e) {
            throw InputException.cannot("fetch " + reference, e);
        }
    }

    private static String digestOf(Path chart) {
        try {
            FileSet files = Files.isDirectory(chart) ? FileSet.below(FileTree.DISK, chart) : new FileSet();
            if (Files.isRegularFile(chart)) {
                files.put(Path.of(""), FileTree.DISK.bytes(chart));
            }
            return files.digest();
        } catch (InputException e) {
            // Helm may ignore what could not be read here. Such a chart is equal to no other.
            return UUID.randomUUID().toString();
        }
    }

    String digest() {
        return digest.get();
    }

    /** What to give to {@code helm template}. */
    Path path() {
        return chart;
    }

    /** A file by its name within the chart; null if there is none. Only the user's own has a path. */
    @Nullable
    ManifestFile file(String name) {
        ManifestFile own = ownFiles.apply(name);
        ManifestFile file = own == null ? fileIn(folder(), name) : null;
        return file == null ? own : new ManifestFile(folder().getFileName() + "/" + name, null, file.text());
    }

    private static @Nullable ManifestFile fileIn(Path folder, String name) {
        Path path = folder.resolve(name).normalize();
        // The name comes from a comment in Helm's output, which a template can forge.
        boolean isInside =
                !Path.of(name).isAbsolute() && !Path.of(name).normalize().startsWith("..");
        return isInside && Files.isRegularFile(path) ? SourceFiles.read(path) : null;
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
            throw InputException.cannot("make a temporary copy of " + chart, e);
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

    /** The chart that was unpacked into a folder. */
    public static Path chartIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> Files.exists(entry.resolve("Chart.yaml")))
                    .findFirst()
                    .orElseThrow(() -> new IOException("it contains no Chart.yaml"));
        }
    }
}
