package io.schedlint.git;

import io.schedlint.document.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The files of a revision, in a temporary folder. */
public final class ExportedRevision {
    private final Repository repository;
    private final String commit;
    private final Path folder;

    /**
     * @param wanted the files and folders of the working tree that are needed; empty for all
     * @param folder an empty folder, which the caller removes
     * @throws InputException if the revision does not exist or cannot be read
     */
    public ExportedRevision(Repository repository, String revision, List<Path> wanted, Path folder) {
        this.repository = repository;
        this.folder = folder;
        commit = repository.commit(revision);
        try {
            new TreeExport(repository, commit, folder)
                    .write(wanted.stream()
                            .map(repository::relative)
                            .filter(Objects::nonNull)
                            .toList());
        } catch (IOException | InvalidPathException e) {
            throw new InputException("cannot read the revision " + revision + ": " + e.getMessage());
        }
    }

    /** Where a path of the working tree is in the revision. A path outside the repository stays as it is. */
    public Path locate(Path path) {
        Path relative = repository.relative(path);
        return relative == null ? path : folder.resolve(relative);
    }

    /**
     * A pull request could otherwise add a link to a file of the CI machine, and have its contents quoted in a finding.
     *
     * @throws InputException if the input reaches a link that is new since the revision and leads out of the repository
     */
    public void refuseNewLinksThatLeave(List<Path> input) {
        try {
            Path root = repository.root().toRealPath();
            Set<Path> forbidden = new HashSet<>();
            List<String> names = new ArrayList<>(repository.changedSince(commit));
            names.addAll(repository.lines("ls-files", "-z", "--others", "--exclude-standard"));
            for (String name : names) {
                Path file = root.resolve(name);
                if (Files.isSymbolicLink(file)
                        && Files.exists(file)
                        && !file.toRealPath().startsWith(root)) {
                    forbidden.add(file.toRealPath());
                }
            }
            for (Path path : forbidden.isEmpty() ? List.<Path>of() : input) {
                if (repository.contains(path) && Files.exists(path)) {
                    refuse(path, root, forbidden, new HashSet<>());
                }
            }
        } catch (IOException | InvalidPathException e) {
            throw new InputException("cannot read the working tree: " + e.getMessage());
        }
    }

    private static void refuse(Path path, Path root, Set<Path> forbidden, Set<Path> seen) throws IOException {
        Path real = path.toRealPath();
        if (!real.startsWith(root) && forbidden.stream().anyMatch(real::startsWith)) {
            throw new InputException(
                    path + " is a new link to a place outside the repository, which --base does not read");
        }
        if (real.startsWith(root) && Files.isDirectory(real) && seen.add(real)) {
            try (Stream<Path> children = Files.list(path)) {
                for (Path child : children.filter(Files::exists).sorted().toList()) {
                    refuse(child, root, forbidden, seen);
                }
            }
        }
    }

    /** Rewrites the paths in a text, so that they name the repository's files and not the temporary ones. */
    public String withoutTemporaryPaths(String text) {
        Path here = Path.of("").toAbsolutePath();
        String root = repository.contains(here)
                ? here.relativize(repository.root()).toString()
                : repository.root().toString();
        String prefix = root.isEmpty() ? "" : root + "/";
        return text.replace(here.relativize(folder) + "/", prefix).replace(folder + "/", prefix);
    }
}
