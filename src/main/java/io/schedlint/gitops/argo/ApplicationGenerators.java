package io.schedlint.gitops.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.gitops.controller.RenderContext;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.files.Glob;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.gitops.origin.WrittenOrigin;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The generators of an ApplicationSet that need only the repository: list and git, and matrix and merge over those. */
final class ApplicationGenerators {
    private static final int MOST_RESULTS = 10_000;
    private static final Pattern TAG = Pattern.compile("\\{\\{\\s*(.*?)\\s*}}");

    private final RenderContext context;
    private final @Nullable GoTemplates goTemplates;

    ApplicationGenerators(JsonNode spec, RenderContext context) {
        this.context = context;
        boolean isStrict = spec.path("goTemplateOptions")
                .valueStream()
                .anyMatch(option -> option.asText().equals("missingkey=error"));
        this.goTemplates = spec.path("goTemplate").asBoolean() ? new GoTemplates(context.builder(), isStrict) : null;
    }

    JsonNode fill(JsonNode template, GeneratedParameters parameters) {
        if (goTemplates != null) {
            return goTemplates.fill(template, parameters.values());
        }
        Map<String, String> flat = parameters.flat();
        UnaryOperator<String> fill = text -> TAG.matcher(text)
                .replaceAll(tag -> Matcher.quoteReplacement(flat.getOrDefault(tag.group(1), tag.group())));
        return Trees.mapTexts(template, text -> TextNode.valueOf(fill.apply(text)), fill);
    }

    List<GeneratedParameters> generate(JsonNode generator, Origin origin) {
        String type = Trees.steps(generator).stream()
                .filter(key -> !key.equals("selector"))
                .findFirst()
                .orElse("empty");
        JsonNode spec = generator.path(type);
        List<GeneratedParameters> results = switch (type) {
            case "list" -> list(spec, origin.below(type));
            case "git" -> git(spec);
            case "matrix" -> matrix(spec.path("generators"), origin.below(type, "generators"));
            case "merge" -> merge(spec, origin.below(type, "generators"));
            default -> throw new InputException("its " + type + " generator needs data from outside the repository");
        };
        return results.stream()
                .filter(result -> selects(generator.path("selector"), result.flat()))
                .map(result -> result.withTemplate(spec.path("template")))
                .toList();
    }

    private static List<GeneratedParameters> list(JsonNode spec, Origin origin) {
        List<GeneratedParameters> results = new ArrayList<>();
        for (String index : Trees.steps(spec.path("elements"))) {
            results.add(GeneratedParameters.written(spec.at("/elements/" + index), origin.below("elements", index)));
        }
        Documents.single(spec.path("elementsYaml").asText(""), "elementsYaml")
                .value()
                .forEach(element -> results.add(GeneratedParameters.of(element)));
        return results;
    }

    private List<GeneratedParameters> git(JsonNode spec) {
        context.identity()
                .requireWorkingTree(
                        spec.path("repoURL").asText(), spec.path("revision").asText(""));
        ConfinedTree files = context.repository();
        boolean listsFolders = !spec.path("directories").isEmpty();
        JsonNode patterns = spec.path(listsFolders ? "directories" : "files");
        // By default git finds the files, and its star matches slashes too.
        Function<Boolean, List<Glob>> globs = excludes -> patterns.valueStream()
                .filter(entry -> entry.path("exclude").asBoolean() == excludes)
                .map(entry -> entry.path("path").asText().replaceFirst("^\\./", ""))
                .map(listsFolders ? Glob::of : Glob::greedy)
                .toList();
        List<Glob> included = globs.apply(false);
        List<Glob> excluded = globs.apply(true);
        Predicate<Path> isHiddenFolder =
                path -> listsFolders && path.getFileName().toString().startsWith(".");
        List<GeneratedParameters> results = new ArrayList<>();
        for (Path path : files.walk(ConfinedTree.ROOT, isHiddenFolder.negate())) {
            if (included.stream().anyMatch(glob -> glob.matches(ConfinedTree.ROOT, path))
                    && excluded.stream().noneMatch(glob -> glob.matches(ConfinedTree.ROOT, path))
                    && (listsFolders
                            ? files.isFolder(path)
                                    && !isHiddenFolder.test(path)
                                    && !files.list(path).isEmpty()
                            : files.isFile(path))) {
                GeneratedParameters place =
                        pathParameters(spec.path("pathParamPrefix").asText(""), path, !listsFolders);
                (listsFolders ? List.of(GeneratedParameters.of(Json.NODES.objectNode())) : contents(files.read(path)))
                        .forEach(content -> results.add(content.and(place)));
            }
        }
        return !spec.has("values")
                ? results
                : results.stream()
                        .map(result -> result.and(GeneratedParameters.of(
                                Json.NODES.objectNode().set("values", fill(spec.path("values"), result)))))
                        .toList();
    }

    /** A file holds one set of parameters, or a list of them. */
    private static List<GeneratedParameters> contents(ManifestFile file) {
        JsonNode tree = Documents.single(file.text(), file.name()).value();
        Origin origin = WrittenOrigin.ofFile(file, tree);
        return tree.isArray()
                ? Trees.steps(tree).stream()
                        .map(index -> GeneratedParameters.written(tree.at("/" + index), origin.below(index)))
                        .toList()
                : List.of(GeneratedParameters.written(tree.isObject() ? tree : Json.NODES.objectNode(), origin));
    }

    private GeneratedParameters pathParameters(String prefix, Path path, boolean isFile) {
        String folder = ConfinedTree.ROOT
                .relativize(isFile ? Objects.requireNonNull(path.getParent()) : path)
                .toString();
        List<String> segments = List.of((folder.isEmpty() ? "." : folder).split("/"));
        String basename = segments.get(segments.size() - 1);
        ObjectNode names = Json.NODES
                .objectNode()
                .put("basename", basename)
                .put("basenameNormalized", GoTemplates.normalize(basename));
        if (isFile) {
            names.put("filename", path.getFileName().toString())
                    .put(
                            "filenameNormalized",
                            GoTemplates.normalize(path.getFileName().toString()));
        }
        ObjectNode values = Json.NODES.objectNode();
        if (goTemplates != null) {
            values.set("path", names.put("path", String.join("/", segments)).set("segments", Json.tree(segments)));
        } else {
            values.put("path", String.join("/", segments));
            names.properties().forEach(name -> values.set("path." + name.getKey(), name.getValue()));
            IntStream.range(0, segments.size())
                    .forEach(index -> values.put("path[" + index + "]", segments.get(index)));
        }
        return GeneratedParameters.of(
                prefix.isEmpty() ? values : Json.NODES.objectNode().set(prefix, values));
    }

    /** The second generator may use the parameters of the first. */
    private List<GeneratedParameters> matrix(JsonNode generators, Origin origin) {
        List<GeneratedParameters> results = new ArrayList<>();
        for (GeneratedParameters first : generate(generators.path(0), origin.below("0"))) {
            JsonNode generator = generators.path(1);
            JsonNode values = generator.at("/git/values");
            // The values of a git generator are filled in from its own results.
            JsonNode filled = values.isMissingNode()
                    ? fill(generator, first)
                    : Trees.with(
                            fill(Trees.with(generator, List.of("git", "values"), Json.NODES.missingNode()), first),
                            List.of("git", "values"),
                            values);
            generate(filled, origin.below("1")).forEach(second -> results.add(second.and(first)));
            if (results.size() > MOST_RESULTS) {
                throw new InputException("its matrix generator has more than " + MOST_RESULTS + " results");
            }
        }
        return results;
    }

    private List<GeneratedParameters> merge(JsonNode spec, Origin origin) {
        Function<GeneratedParameters, List<Optional<String>>> keyOf = parameters -> spec.path("mergeKeys")
                .valueStream()
                .map(key -> Optional.ofNullable(parameters.flat().get(key.asText())))
                .toList();
        Map<List<Optional<String>>, GeneratedParameters> merged = new LinkedHashMap<>();
        for (String index : Trees.steps(spec.path("generators"))) {
            for (GeneratedParameters result : generate(spec.at("/generators/" + index), origin.below(index))) {
                if (index.equals("0") || merged.containsKey(keyOf.apply(result))) {
                    merged.merge(keyOf.apply(result), result, GeneratedParameters::and);
                }
            }
        }
        return List.copyOf(merged.values());
    }

    private static boolean selects(JsonNode selector, Map<String, String> parameters) {
        return selector.path("matchLabels").properties().stream()
                        .allMatch(label -> label.getValue().asText().equals(parameters.get(label.getKey())))
                && selector.path("matchExpressions").valueStream().allMatch(expression -> {
                    String value = parameters.get(expression.path("key").asText());
                    boolean isListed = expression
                            .path("values")
                            .valueStream()
                            .anyMatch(listed -> listed.asText().equals(value));
                    return switch (expression.path("operator").asText()) {
                        case "In" -> isListed;
                        case "NotIn" -> !isListed;
                        case "Exists" -> value != null;
                        default -> value == null;
                    };
                });
    }
}
