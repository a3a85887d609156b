package io.schedlint.gitops.flux;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.controller.Catalog;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.files.CopiedTree;
import io.schedlint.gitops.files.Glob;
import io.schedlint.gitops.origin.ValuesLayer;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.render.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes the ExternalArtifact that an ArtifactGenerator copies together from its sources. */
final class ArtifactGenerators {
    private static final Kind KIND = new Kind("source.extensions.fluxcd.io", "ArtifactGenerator");
    private static final Pattern CAPTURE = Pattern.compile("\\{(\\w+)}");

    private final RenderedObject generator;
    private final FluxSources sources;

    /** A path such as {@code @monorepo/apps/**}. */
    private record SourcePath(ConfinedTree files, String path) {}

    private ArtifactGenerators(RenderedObject generator, FluxSources sources) {
        this.generator = generator;
        this.sources = sources;
    }

    static ConfinedTree generate(ObjectKey artifact, Catalog catalog, FluxSources sources) {
        for (RenderedObject generator : catalog.all(KIND)) {
            ConfinedTree files = generator.namespace().equals(artifact.namespace())
                    ? new ArtifactGenerators(generator, sources).generate(artifact.name())
                    : null;
            if (files != null) {
                return files;
            }
        }
        throw new InputException(
                "none of the rendered ArtifactGenerators produces its source, the ExternalArtifact " + artifact.name());
    }

    /** Null if this generator makes no artifact of the name. */
    private @Nullable ConfinedTree generate(String name) {
        for (Map<String, String> captures : captures()) {
            for (JsonNode artifact : generator.spec().path("artifacts")) {
                if (fill(artifact.path("name").asText(), captures)
                        .toLowerCase(Locale.ROOT)
                        .equals(name)) {
                    CopiedTree files = new CopiedTree("the artifact " + name);
                    artifact.path("copy").forEach(operation -> copy(operation, captures, files));
                    return files;
                }
            }
        }
        return null;
    }

    /** For each folder that {@code pathPattern} matches, the values of its placeholders. */
    private List<Map<String, String>> captures() {
        String pattern = generator.text("/spec/pathPattern", "");
        if (pattern.isEmpty()) {
            return List.of(Map.of());
        }
        SourcePath source = locate(pattern);
        List<String> steps = List.of(source.path.split("/"));
        Glob glob = Glob.of(CAPTURE.matcher(source.path).replaceAll("*"));
        List<Map<String, String>> all = new ArrayList<>();
        for (Path folder : source.files.walk(ConfinedTree.ROOT, entry -> entry.getNameCount() < steps.size())) {
            if (source.files.isFolder(folder) && glob.matches(ConfinedTree.ROOT, folder)) {
                Map<String, String> captures = new HashMap<>();
                for (int index = 0; index < steps.size(); index++) {
                    capture(steps.get(index), folder.getName(index).toString(), captures);
                }
                all.add(captures);
            }
        }
        return all;
    }

    private static void capture(String step, String name, Map<String, String> captures) {
        Matcher values = Pattern.compile(CAPTURE.matcher(Pattern.quote(step)).replaceAll("\\\\E(.+)\\\\Q"))
                .matcher(name);
        Matcher names = CAPTURE.matcher(step);
        for (int group = 1; values.matches() && names.find(); group++) {
            captures.put(names.group(1), values.group(group));
        }
    }

    private static String fill(String text, Map<String, String> captures) {
        return CAPTURE.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(captures.getOrDefault(match.group(1), match.group())));
    }

    /** As {@code cp} does: a folder is copied into the destination, and a pattern loses the folders before its first wildcard. */
    private void copy(JsonNode operation, Map<String, String> captures, CopiedTree artifact) {
        String strategy = operation.path("strategy").asText();
        if (strategy.equals("Extract")) {
            throw new InputException(generator.title() + " extracts an archive, which schedlint does not support");
        }
        SourcePath from = locate(fill(operation.path("from").asText(), captures));
        String to = fill(operation.path("to").asText(), captures).replaceFirst("^@artifact", "");
        Path target = artifact.fromRoot(to);
        String fixed = Glob.fixedStart(from.path);
        Path start = from.files.fromRoot(fixed);
        boolean isPattern = !fixed.equals(from.path);
        Path base = isPattern ? start : Objects.requireNonNullElse(start.getParent(), start);
        if (!isPattern && from.files.isFile(start)) {
            put(
                    from.files,
                    start,
                    to.endsWith("/") || artifact.isFolder(target) ? target.resolve(start.getFileName()) : target,
                    strategy,
                    artifact);
            return;
        }
        Glob glob = Glob.of(isPattern ? from.path.substring(fixed.length()) : "**");
        List<Glob> excludes = operation
                .path("exclude")
                .valueStream()
                .map(JsonNode::asText)
                .map(exclude -> Glob.of(exclude.contains("/") ? exclude : "**/" + exclude))
                .toList();
        for (Path file : from.files.walk(from.files.requireFolder(start), folder -> true)) {
            if (from.files.isFile(file)
                    && glob.matches(start, file)
                    && excludes.stream()
                            .noneMatch(exclude ->
                                    exclude.matches(start, file) || exclude.matches(ConfinedTree.ROOT, file))) {
                put(from.files, file, target.resolve(base.relativize(file)), strategy, artifact);
            }
        }
    }

    private static void put(ConfinedTree source, Path from, Path to, String strategy, CopiedTree artifact) {
        if (strategy.equals("Merge") && artifact.isFile(to)) {
            artifact.write(
                    to,
                    Trees.asYaml(Trees.merged(
                            ValuesLayer.of(artifact.read(to)).values(),
                            ValuesLayer.of(source.read(from)).values())));
        } else {
            artifact.copy(source, from, to);
        }
    }

    private SourcePath locate(String path) {
        String[] parts = path.split("/", 2);
        for (JsonNode source : generator.spec().path("sources")) {
            if (parts[0].equals("@" + source.path("alias").asText())) {
                return new SourcePath(
                        sources.files(FluxSources.keyOf(source, generator.namespace()))
                                .files(),
                        parts.length == 1 ? "" : parts[1]);
            }
        }
        throw new InputException(generator.title() + " has no source " + parts[0]);
    }
}
