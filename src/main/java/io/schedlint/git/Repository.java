package io.schedlint.git;

import io.schedlint.document.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A git working tree, read with the user's git. Nothing here changes the working tree, the index or any reference. */
public record Repository(Path root) {
    /**
     * Returns null if the path is in no working tree. The search is not left to git, which would accept a bare repository
     * that a pull request has committed as ordinary files, and run the programs that its configuration names.
     */
    public static @Nullable Repository around(Path path) {
        for (Path folder = path.toAbsolutePath().normalize(); folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve(".git"))) {
                return new Repository(folder);
            }
        }
        return null;
    }

    /** The path relative to the root; null if it lies outside. */
    @Nullable
    Path relative(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        try {
            // The folders above the root may be reached by another name, as /tmp is on macOS.
            for (Path above = absolute; above != null; above = above.getParent()) {
                if (Files.isDirectory(above) && Files.isSameFile(above, root)) {
                    return above.relativize(absolute);
                }
            }
            return null;
        } catch (IOException e) {
            throw InputException.cannot("read " + path, e);
        }
    }

    public boolean contains(Path path) {
        return relative(path) != null;
    }

    /** @throws InputException if the revision is not a commit of this repository */
    String commit(String revision) {
        try {
            return run("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}")
                    .strip();
        } catch (SilentFailure e) {
            throw new InputException("git cannot find the commit " + revision
                    + "; a CI job's clone is often shallow, so fetch it first, or clone with more history");
        }
    }

    /** The files of the working tree that differ from the commit's, apart from those that git does not track. */
    List<String> changedSince(String commit) {
        return lines("diff", "--name-only", "-z", "--no-renames", "--no-ext-diff", "--ignore-submodules", commit, "--");
    }

    /** Runs a command that ends each of its lines with a NUL. */
    List<String> lines(String... arguments) {
        return Arrays.stream(run(arguments).split("\0", -1))
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private String run(String... arguments) {
        Process git = start(arguments);
        try {
            git.getOutputStream().close();
            CompletableFuture<String> errors = CompletableFuture.supplyAsync(
                    () -> git.errorReader(StandardCharsets.UTF_8).lines().collect(Collectors.joining(" ")));
            String output = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (git.onExit().join().exitValue() != 0) {
                throw errors.join().isBlank()
                        ? new SilentFailure(arguments[0])
                        : new InputException("git " + arguments[0] + " failed: " + errors.join());
            }
            return output;
        } catch (IOException e) {
            throw InputException.cannot("run git " + arguments[0], e);
        } finally {
            git.destroy();
        }
    }

    Process start(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "diff.autoRefreshIndex=false"));
        command.addAll(List.of(arguments));
        try {
            return new ProcessBuilder(command).directory(root.toFile()).start();
        } catch (IOException e) {
            throw new InputException("--base needs git, which is not on PATH or cannot be run");
        }
    }

    private static final class SilentFailure extends InputException {
        private static final long serialVersionUID = 1;

        SilentFailure(String command) {
            super("git " + command + " failed");
        }
    }
}
