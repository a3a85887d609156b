package io.schedlint.gitops.build;

import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.files.FolderTree;
import io.schedlint.kube.ShutdownGuard;
import io.schedlint.render.FileSet;
import io.schedlint.render.FileTree;
import io.schedlint.render.Memo;
import io.schedlint.render.MissingToolException;
import io.schedlint.render.SourceFiles;
import io.schedlint.render.ToolRunner;
import io.schedlint.render.helm.ChartFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fetches charts with the user's helm, and keeps those that a version or a digest pins. A range is resolved once in each run.
 * The repository under test names the URL, so credentials and plugins are used only for a URL that the user has set up.
 */
public final class ChartCache {
    private static final Pattern LOOPBACK = Pattern.compile("(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

    private final ToolRunner runner;
    private final Path folder;
    private final Memo<RemoteChart, Path> charts = new Memo<>();
    /** A host that cannot be reached costs one timeout, and not one for each of its charts. */
    private final Map<String, String> unreachable = new ConcurrentHashMap<>();

    /** By the name of a repository that the user has added, a folder with its current index. */
    private final Memo<String, Path> indexes = new Memo<>();

    ChartCache(ToolRunner runner, Path folder) {
        this.runner = runner;
        this.folder = folder;
    }

    public static Path defaultFolder() {
        String cache = Objects.toString(System.getenv("XDG_CACHE_HOME"), "");
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        return (cache.isEmpty() ? Path.of(home, ".cache") : Path.of(cache)).resolve("schedlint/charts");
    }

    public ChartFiles get(RemoteChart chart) {
        Path files = charts.get(chart, () -> {
            Path kept = folder.resolve(FileSet.digest(chart.toString()));
            try {
                return chart.isPinned() && Files.isDirectory(kept) ? kept : keep(chart, pull(chart), kept);
            } catch (IOException e) {
                throw InputException.cannot("fetch the chart " + chart.title(), e);
            }
        });
        String name = chart.isOci() ? chart.url().substring(chart.url().lastIndexOf('/') + 1) : chart.name();
        return new ChartFiles(new FolderTree(files, Path.of(name), false), ConfinedTree.ROOT, List.of(), files);
    }

    private Path pull(RemoteChart chart) throws IOException {
        String failure = unreachable.get(chart.host());
        if (failure == null) {
            try {
                Path target = runner.newFolder();
                Path pulled = pull(chart, target);
                // Packaging has applied it already, and Helm would apply it to the unpacked subcharts too.
                Files.deleteIfExists(pulled.resolve(".helmignore"));
                return pulled;
            } catch (MissingToolException e) {
                throw e;
            } catch (InputException e) {
                failure = String.valueOf(e.getMessage());
                int dial = failure.indexOf("dial tcp");
                if (dial >= 0
                        && failure.substring(0, dial)
                                .matches(".*\"https?://" + Pattern.quote(chart.host()) + "/[^\"]*\": ")) {
                    failure = failure.substring(dial);
                    unreachable.put(chart.host(), failure);
                }
            }
        }
        throw new InputException("cannot fetch the chart " + chart.title() + ": " + failure);
    }

    private Path pull(RemoteChart chart, Path target) throws IOException {
        Path empty = runner.newFolder();
        List<String> command = new ArrayList<>(List.of("helm", "pull", "--untar", "--untardir=" + target));
        Map<String, String> environment = new HashMap<>(Map.of("HELM_PLUGINS", empty.toString()));
        String reference = chart.url();
        if (chart.isDigest()) {
            reference += "@" + chart.version();
        } else if (!chart.version().isEmpty()) {
            command.add("--version=" + chart.version().replace('_', '+'));
        }
        String known = chart.isOci() ? null : knownRepository(chart.url());
        if (known != null) {
            command.add("--repository-cache=" + index(known));
            reference = known + "/" + chart.name();
            environment.clear();
        } else {
            command.addAll(List.of(
                    "--repository-config=" + empty.resolve("repositories.yaml"),
                    "--repository-cache=" + empty.resolve("cache")));
        }
        if (known == null && !chart.isOci()) {
            command.add("--repo=" + chart.url());
            reference = chart.name();
        }
        if (chart.isPlainHttp()) {
            command.add("--plain-http");
        }
        if (chart.isPlainHttp() && !LOOPBACK.matcher(chart.host()).matches()) {
            // Otherwise a pull request could have a registry's password sent in the clear.
            command.add("--registry-config=" + empty.resolve("registry.json"));
            environment.put("DOCKER_CONFIG", empty.toString());
        }
        command.addAll(List.of("--", reference));
        runner.run(command, environment);
        return ChartFolder.chartIn(target);
    }

    /** The name under which the user has added this very URL to helm; null if there is none. */
    private @Nullable String knownRepository(String url) {
        String listed;
        try {
            List<String> command = List.of("helm", "repo", "list", "--output=json");
            listed = runner.once(command, () -> runner.run(command));
        } catch (InputException noRepositories) {
            return null;
        }
        return Documents.single(listed, "helm repo list")
                .value()
                .valueStream()
                .filter(repository ->
                        repository.path("url").asText().replaceFirst("/+$", "").equals(url))
                .map(repository -> repository.path("name").asText())
                .findFirst()
                .orElse(null);
    }

    private Path index(String repository) {
        return indexes.get(repository, () -> {
            try {
                Path cache = runner.newFolder();
                runner.run(List.of("helm", "repo", "update", "--repository-cache=" + cache, "--", repository));
                return cache;
            } catch (IOException e) {
                throw InputException.cannot("fetch the index of " + repository, e);
            }
        });
    }

    /** The chart appears in the cache whole or not at all, since other runs may share it. */
    private Path keep(RemoteChart chart, Path pulled, Path kept) {
        if (!chart.isPinned()) {
            return pulled;
        }
        FileSet files = FileSet.below(FileTree.DISK, pulled);
        try {
            ShutdownGuard.run(() -> {
                Path draft = Files.createTempDirectory(Files.createDirectories(folder), "incoming-");
                try {
                    files.writeTo(draft);
                    Files.move(draft, kept, StandardCopyOption.ATOMIC_MOVE);
                } finally {
                    SourceFiles.deleteTree(draft);
                }
            });
            return kept;
        } catch (IOException e) {
            // The cache is read-only or full, or another run was faster.
            return pulled;
        }
    }
}
