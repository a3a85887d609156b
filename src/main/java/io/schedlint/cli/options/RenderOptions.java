package io.schedlint.cli.options;

import io.schedlint.document.InputException;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.render.Source;
import io.schedlint.render.SourceFiles;
import io.schedlint.render.ToolRunner;
import io.schedlint.render.helm.Chart;
import io.schedlint.render.helm.ChartFolder;
import io.schedlint.render.helm.Helm;
import io.schedlint.render.kustomize.Kustomization;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Input that a tool has to render first: {@code --chart} or {@code -k}. */
public final class RenderOptions {
    @Option(
            names = "--chart",
            paramLabel = "DIR|REF",
            description = "Render this chart with `helm template`, and tell findings and fixes as its values.")
    @Nullable
    String chart;

    @Option(names = "--release", paramLabel = "NAME", description = "With --chart: the release's name.")
    @Nullable
    String release;

    @Option(
            names = "--values",
            paramLabel = "FILE",
            description = "With --chart: as for Helm; may be repeated. --fix writes to the last.")
    List<String> values = new ArrayList<>();

    @Option(names = "--set", paramLabel = "K=V", description = "With --chart: as for Helm; may be repeated.")
    List<String> sets = new ArrayList<>();

    @Option(
            names = "--chart-version",
            paramLabel = "VERSION",
            description = "With a chart in a repository: its version. Default: the latest.")
    @Nullable
    String chartVersion;

    @Option(
            names = {"-k", "--kustomize"},
            paramLabel = "DIR",
            description =
                    "Build this folder with `kubectl kustomize`, and tell findings and fixes in its bases and patches.")
    @Nullable
    String kustomization;

    /** Checks that the command has exactly one kind of input, and returns whether it must be rendered. */
    public boolean isChosen(boolean hasFiles, CommandLine line) {
        long kinds = Stream.of(hasFiles, chart != null, kustomization != null)
                .filter(given -> given)
                .count();
        if (kinds != 1) {
            throw new CommandLine.ParameterException(
                    line,
                    kinds == 0
                            ? "name the input: -f FILE, --chart DIR or -k DIR"
                            : "give only one of -f, --chart and -k");
        }
        if (chart == null && (release != null || chartVersion != null || !values.isEmpty() || !sets.isEmpty())) {
            throw new CommandLine.ParameterException(
                    line, "--release, --values, --set and --chart-version work only with --chart");
        }
        // An unset shell variable would otherwise stand for the working folder.
        if ("".equals(chart) || "".equals(kustomization) || values.contains("")) {
            throw new InputException(
                    (chart == null ? "-k" : chart.isEmpty() ? "--chart" : "--values") + " was given an empty name");
        }
        return !hasFiles;
    }

    /** Locates the input now. The returned function opens it for a Kubernetes version, and rereads its files. */
    public Function<KubernetesVersion, Source> find(String namespace, ToolRunner toolRunner) {
        if (chart == null) {
            Path folder = Path.of(Objects.requireNonNull(kustomization));
            Kustomization.requireFolder(folder);
            return version -> new Kustomization(folder, namespace, toolRunner);
        }
        List<ManifestFile> first = values.stream().map(RenderOptions::read).toList();
        ChartFolder folder = ChartFolder.open(chart, chartVersion, toolRunner);
        String name = Objects.requireNonNullElse(release, Helm.UNNAMED);
        return version -> {
            List<ManifestFile> files = first.stream()
                    .map(file -> file.path() == null ? file : read(file.name()))
                    .toList();
            return new Chart(folder, new Helm.Install(name, namespace, version.toString(), files, sets), toolRunner);
        };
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
