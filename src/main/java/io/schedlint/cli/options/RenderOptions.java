package io.schedlint.cli.options;

import io.schedlint.document.InputException;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.kube.snapshot.LoadedCluster;
import io.schedlint.render.Memo;
import io.schedlint.render.Source;
import io.schedlint.render.SourceFiles;
import io.schedlint.render.ToolRunner;
import io.schedlint.render.helm.Chart;
import io.schedlint.render.helm.ChartFolder;
import io.schedlint.render.helm.Helm;
import io.schedlint.render.kustomize.Kustomization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Input that a tool has to render first: {@code --chart}, {@code -k} or {@code --gitops}. */
public final class RenderOptions {
    @Option(
            names = "--chart",
            paramLabel = "DIR|REF",
            description = "Render this chart with `helm template`. Findings and fixes refer to the chart's values.")
    @Nullable
    String chart;

    @Option(names = "--release", paramLabel = "NAME", description = "With --chart: the name of the Helm release.")
    @Nullable
    String release;

    @Option(
            names = "--values",
            paramLabel = "FILE",
            description = "With --chart: a values file, as for Helm. May be repeated. --fix writes to the last one.")
    List<String> values = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "K=V",
            description = "With --chart: set a value, as for Helm. May be repeated.")
    List<String> sets = new ArrayList<>();

    @Option(
            names = "--chart-version",
            paramLabel = "VERSION",
            description = "With --chart: the version of a chart in a repository. Default: the latest.")
    @Nullable
    String chartVersion;

    @Option(
            names = "--api-versions",
            paramLabel = "GROUP/VERSION[/KIND]",
            split = ",",
            description = "As for Helm: APIs that a chart finds in .Capabilities, in addition to the cluster's own.")
    List<String> apiVersions = new ArrayList<>();

    @Option(
            names = {"-k", "--kustomize"},
            paramLabel = "DIR",
            description =
                    "Build this folder with `kubectl kustomize`. Findings and fixes refer to its bases and patches.")
    @Nullable
    String kustomization;

    @Mixin
    GitopsOptions gitops;

    /** Standard input, a pipe and a remote chart are read once, although the input is opened for two revisions. */
    private final Memo<String, ManifestFile> streams = new Memo<>();

    private final Memo<String, ChartFolder> charts = new Memo<>();

    /** Checks that the command has exactly one kind of input, and returns whether it must be rendered. */
    public boolean isChosen(boolean hasFiles, CommandLine line) {
        long kinds = Stream.of(hasFiles, chart != null, kustomization != null, gitops.path != null)
                .filter(given -> given)
                .count();
        if (kinds != 1) {
            throw new CommandLine.ParameterException(
                    line,
                    kinds == 0
                            ? "specify the input: -f FILE, --chart DIR, -k DIR or --gitops PATH"
                            : "give only one of -f, --chart, -k and --gitops");
        }
        if (chart == null && (release != null || chartVersion != null || !values.isEmpty() || !sets.isEmpty())) {
            throw new CommandLine.ParameterException(
                    line, "--release, --values, --set and --chart-version work only with --chart");
        }
        if (chart == null && gitops.path == null && !apiVersions.isEmpty()) {
            throw new CommandLine.ParameterException(line, "--api-versions works only with --chart and --gitops");
        }
        if (gitops.path == null && !gitops.destinations.isEmpty()) {
            throw new CommandLine.ParameterException(line, "--destination works only with --gitops");
        }
        if ("".equals(gitops.path) || gitops.destinations.contains("")) {
            throw new InputException(
                    ("".equals(gitops.path) ? "--gitops" : "--destination") + " was given an empty name");
        }
        // An unset shell variable would otherwise stand for the working folder.
        if ("".equals(chart) || "".equals(kustomization) || values.contains("")) {
            throw new InputException(
                    (chart == null ? "-k" : chart.isEmpty() ? "--chart" : "--values") + " was given an empty name");
        }
        return !hasFiles;
    }

    /**
     * Locates the input now. The returned function opens it for a cluster, and rereads its files.
     *
     * @param root maps a path of the working tree to the place where it is read, which may be in a copy of another revision
     */
    public Function<LoadedCluster, Source> open(String namespace, ToolRunner toolRunner, UnaryOperator<Path> root) {
        if (gitops.path != null) {
            return gitops.open(toolRunner, root, this::apis);
        }
        if (chart == null) {
            Path folder = root.apply(Path.of(Objects.requireNonNull(kustomization)));
            Kustomization.requireFolder(folder);
            return cluster -> new Kustomization(folder, namespace, toolRunner);
        }
        Supplier<List<ManifestFile>> files =
                () -> values.stream().map(name -> valuesFile(name, root)).toList();
        // A missing file is reported before the cluster is loaded.
        List<ManifestFile> unused = files.get();
        String reference =
                Files.exists(Path.of(chart)) ? root.apply(Path.of(chart)).toString() : chart;
        ChartFolder folder = charts.get(reference, () -> ChartFolder.open(reference, chartVersion, toolRunner));
        String name = Objects.requireNonNullElse(release, Helm.UNNAMED);
        return cluster -> new Chart(
                folder,
                new Helm.Install(
                        name,
                        namespace,
                        cluster.view().version().toString(),
                        apis(cluster),
                        files.get(),
                        sets,
                        List.of()),
                toolRunner);
    }

    private List<String> apis(LoadedCluster cluster) {
        return Stream.concat(cluster.apis().names().stream(), apiVersions.stream())
                .toList();
    }

    private ManifestFile valuesFile(String name, UnaryOperator<Path> root) {
        Path path = Path.of(name);
        return !name.equals("-") && Files.isRegularFile(path)
                ? SourceFiles.read(root.apply(path))
                : streams.get(name, () -> read(name));
    }

    private static ManifestFile read(String name) {
        try {
            return name.equals("-")
                    ? new ManifestFile(ManifestFile.STANDARD_INPUT, null, SourceFiles.text(System.in, name))
                    : SourceFiles.read(Path.of(name));
        } catch (IOException e) {
            throw InputException.cannot("read standard input", e);
        }
    }
}
