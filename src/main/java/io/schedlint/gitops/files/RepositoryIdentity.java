package io.schedlint.gitops.files;

import io.schedlint.document.InputException;
import io.schedlint.edit.NamedPaths;
import io.schedlint.render.ToolRunner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides whether a source's URL and revision stand for the working tree.
 *
 * @param urls normalized
 * @param defaultBranches the names by which a source may ask for the default branch
 * @param followed the revisions that the working tree is a change to
 */
public record RepositoryIdentity(Set<String> urls, Set<String> defaultBranches, Set<String> followed) {
    /** CI checks a pull request out without a branch, and names its target in these variables. */
    private static final List<String> TARGET_BRANCHES =
            List.of("GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME");

    /** The top folder of the git repository that holds a path, or else the working folder. */
    public static Path rootOf(Path path) {
        for (Path folder = NamedPaths.real(path); folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve(".git"))) {
                return folder;
            }
        }
        return NamedPaths.real(Path.of(""));
    }

    public static RepositoryIdentity of(Path root, ToolRunner toolRunner) {
        Function<String, Stream<String>> git = arguments -> {
            try {
                return toolRunner
                        .run(Stream.concat(Stream.of("git", "-C", root.toString()), Stream.of(arguments.split(" ")))
                                .toList())
                        .lines();
            } catch (InputException noAnswer) {
                return Stream.empty();
            }
        };
        Set<String> urls = git.apply("config --local --get-regexp ^remote\\..*\\.url$")
                .map(line -> normalized(line.substring(line.indexOf(' ') + 1)))
                .collect(Collectors.toSet());
        Set<String> defaults = git.apply("symbolic-ref -q --short refs/remotes/origin/HEAD")
                .map(name -> name.replaceFirst("^origin/", ""))
                .collect(Collectors.toCollection(HashSet::new));
        defaults.addAll(defaults.isEmpty() ? List.of("HEAD", "main", "master") : List.of("HEAD"));
        Set<String> followed = new HashSet<>(defaults);
        git.apply("symbolic-ref -q --short HEAD").forEach(followed::add);
        TARGET_BRANCHES.stream().map(System::getenv).filter(Objects::nonNull).forEach(followed::add);
        return new RepositoryIdentity(urls, defaults, followed);
    }

    /** The source from which the cluster reads the folder that was named is this repository, whatever git's remotes are. */
    public RepositoryIdentity bootstrappedFrom(String url, String revision) {
        String name = branch(revision);
        return new RepositoryIdentity(
                alsoAt(url).urls, defaultBranches, defaultBranches.contains(name) ? defaultBranches : Set.of(name));
    }

    public RepositoryIdentity alsoAt(String url) {
        Set<String> more = new HashSet<>(urls);
        more.add(normalized(url));
        return new RepositoryIdentity(more, defaultBranches, followed);
    }

    public boolean isAt(String url) {
        return urls.contains(normalized(url));
    }

    /** @throws InputException if the source is another repository or another revision */
    public void requireWorkingTree(String url, String revision) {
        if (!isAt(url)) {
            throw new InputException(
                    "its source " + withoutCredentials(url)
                            + " is not a git remote of this repository; if it is the same repository, add it with git remote add");
        }
        if (!followed.contains(branch(revision))) {
            throw new InputException(
                    "its source is this repository at " + revision + ", which is not the revision in the working tree");
        }
    }

    public static String withoutCredentials(String url) {
        return url.replaceFirst("://[^/]*@", "://");
    }

    private static String branch(String revision) {
        return revision.isEmpty() ? "HEAD" : revision.replaceFirst("^refs/heads/", "");
    }

    /** A cluster often pulls over SSH what CI clones over HTTPS, so only the host and the path count. */
    private static String normalized(String url) {
        String text = url.strip().toLowerCase(Locale.ROOT);
        String place = text.contains("://")
                ? text.replaceFirst("^[^/]*://([^/]*@)?([^/:]*)(:\\d+)?", "$2")
                : text.replaceFirst("^([^/]*@)?([^/:]*):/?", "$2/");
        return place.replaceFirst("(\\.git)?/*$", "");
    }
}
