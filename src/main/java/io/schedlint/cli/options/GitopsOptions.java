package io.schedlint.cli.options;

import io.schedlint.document.InputException;
import io.schedlint.edit.NamedPaths;
import io.schedlint.gitops.GitopsSource;
import io.schedlint.gitops.build.Builder;
import io.schedlint.gitops.build.ChartCache;
import io.schedlint.gitops.build.Toolchain;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.files.FolderTree;
import io.schedlint.gitops.files.RepositoryIdentity;
import io.schedlint.kube.snapshot.LoadedCluster;
import io.schedlint.render.Source;
import io.schedlint.render.ToolRunner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code --gitops} and {@code --destination}. */
final class GitopsOptions {
    @Option(
            names = "--gitops",
            paramLabel = "PATH",
            description =
                    "The folder that Flux bootstraps from, or a file or folder of Argo CD Applications. schedlint renders and checks what they deploy.")
    @Nullable
    String path;

    @Option(
            names = "--destination",
            paramLabel = "NAME|URL",
            description =
                    "With --gitops: the name or URL by which Argo CD knows this cluster. May be repeated. Default: in-cluster.")
    List<String> destinations = new ArrayList<>();

    @Spec
    CommandSpec spec;

    private @Nullable Toolchain tools;
    private @Nullable RepositoryIdentity identity;
    private GitopsSource.@Nullable Input base;

    /** The working tree and the base of a change share their tools, and so whatever has been rendered or fetched. */
    Function<LoadedCluster, Source> open(
            ToolRunner toolRunner, UnaryOperator<Path> locate, Function<LoadedCluster, List<String>> apis) {
        Path named = Path.of(Objects.requireNonNull(path));
        if (!Files.exists(locate.apply(named))) {
            throw new InputException("cannot read " + named + ": no such file or folder");
        }
        Path root = RepositoryIdentity.rootOf(named);
        Path real = NamedPaths.real(named);
        if (!real.startsWith(root)) {
            throw new InputException(
                    named
                            + " is neither in a git repository nor in the working folder, so the repository's root is not known");
        }
        Path files = locate.apply(root);
        boolean isWorkingTree = files.equals(root);
        Toolchain shared = tools == null ? new Toolchain(toolRunner, ChartCache.defaultFolder()) : tools;
        tools = shared;
        identity = identity == null ? RepositoryIdentity.of(root, toolRunner) : identity;
        GitopsSource.Input input = new GitopsSource.Input(
                new FolderTree(files, root, isWorkingTree),
                ConfinedTree.ROOT.resolve(root.relativize(real)),
                identity,
                destinations);
        base = isWorkingTree ? base : input;
        return cluster -> {
            Builder builder = new Builder(shared, cluster.view().version().toString(), apis.apply(cluster));
            GitopsSource.Input earlier = isWorkingTree ? base : null;
            return new GitopsSource(
                    input,
                    earlier == null
                            ? null
                            : new GitopsSource(earlier, null, cluster.view(), builder.fresh(), () -> text -> {}),
                    cluster.view(),
                    builder,
                    this::progress);
        };
    }

    private GitopsSource.Progress progress() {
        ProgressLine line = new ProgressLine(spec.commandLine().getErr());
        return new GitopsSource.Progress() {
            @Override
            public void show(String text) {
                line.show(text);
            }

            @Override
            public void close() {
                line.close();
            }
        };
    }
}
