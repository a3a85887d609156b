package io.schedlint.gitops.flux;

import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.files.Glob;
import io.schedlint.render.FileTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The files that Flux leaves out of a source, in the syntax of .gitignore. */
public final class SourceIgnore {
    private static final String DEFAULTS = """
            .github/
            .circleci/
            .travis.yml
            .gitlab-ci.yml
            appveyor.yml
            .drone.yml
            cloudbuild.yaml
            codeship-services.yml
            codeship-steps.yml
            .goreleaser.yml
            .sops.yaml
            .flux.yaml
            """;

    private record Rule(Path folder, Glob glob, boolean excludes, boolean isForFolders) {}

    private final FileTree files;
    private final List<Rule> fromSpec;
    private final Map<Path, List<Rule>> fromFiles = new HashMap<>();

    /** @param patterns the source's {@code spec.ignore}, which takes the place of the defaults; null if it has none */
    public SourceIgnore(FileTree files, @Nullable String patterns) {
        this.files = files;
        this.fromSpec = rules(ConfinedTree.ROOT, Objects.toString(patterns, ""));
        List<Rule> top = new ArrayList<>(rules(ConfinedTree.ROOT, patterns == null ? DEFAULTS : ""));
        top.addAll(read(ConfinedTree.ROOT));
        fromFiles.put(ConfinedTree.ROOT, top);
    }

    /** The last rule that matches the file, or a folder above it, decides. */
    boolean excludes(Path file) {
        List<Rule> rules = new ArrayList<>(fromSpec);
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            rules.addAll(0, fromFiles.computeIfAbsent(folder, this::read));
        }
        boolean isExcluded = false;
        for (Rule rule : rules) {
            for (Path path = rule.isForFolders ? file.getParent() : file;
                    path != null && !path.equals(rule.folder);
                    path = path.getParent()) {
                isExcluded = rule.glob.matches(rule.folder, path) ? rule.excludes : isExcluded;
            }
        }
        return isExcluded;
    }

    private List<Rule> read(Path folder) {
        Path file = folder.resolve(".sourceignore");
        return files.isFile(file) ? rules(folder, files.read(file).text()) : List.of();
    }

    private static List<Rule> rules(Path folder, String text) {
        return text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(line -> {
                    String glob = line.replaceFirst("^!", "").replaceFirst("/$", "");
                    return new Rule(
                            folder,
                            Glob.of(glob.contains("/") ? glob.replaceFirst("^/", "") : "**/" + glob),
                            !line.startsWith("!"),
                            line.endsWith("/"));
                })
                .toList();
    }
}
