package io.schedlint.render.kustomize;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.render.FileTree;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trees;
import io.schedlint.render.kustomize.Fragment.YamlDocument;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks the local bases and components of a kustomization, to find the files that define and patch each object. */
public final class Layers {
    /** A patch that is not written in a kustomization file. */
    public record Patch(JsonNode target, List<YamlDocument> documents) {}

    /**
     * What Flux or Argo CD adds to the top kustomization.
     *
     * @param fields the kustomization as it is built
     * @param replicas the counts that are added, by the name of the workload
     */
    public record Additions(JsonNode fields, List<Patch> patches, Map<String, Fragment> replicas) {}

    /** @param documents the YAML of the file that a generator has put under a key; none for a literal */
    public record Generated(SourceLine line, List<YamlDocument> documents) {}

    /** An object on its way through the overlays. */
    private static final class Resource {
        final String kind;
        /** A patch may use any name that the object has had. The last is the current one. */
        final List<String> names = new ArrayList<>();

        final List<Fragment> fragments = new ArrayList<>();
        final JsonNode metadata;
        final Map<String, Generated> generated = new HashMap<>();
        String namespace;

        Resource(JsonNode object) {
            kind = object.path("kind").asText();
            metadata = object.path("metadata");
            names.add(metadata.path("name").asText());
            namespace = metadata.path("namespace").asText();
        }

        String name() {
            return names.get(names.size() - 1);
        }
    }

    private final List<Resource> resources = new ArrayList<>();
    private final Set<Path> folders = new LinkedHashSet<>();
    private final FileTree files;
    private final Path top;

    public Layers(FileTree files, Path top, @Nullable Additions additions) {
        this.files = files;
        this.top = top;
        visit(top, resources, additions);
    }

    /** The fragments of those patches that apply to an object. */
    public static List<Fragment> patching(JsonNode object, List<Patch> patches) {
        Resource resource = new Resource(object);
        patches.forEach(patch -> apply(patch, new ArrayList<>(List.of(resource))));
        return resource.fragments;
    }

    /** Every folder with a kustomization that the build reads. */
    Set<Path> folders() {
        return folders;
    }

    /** The top kustomization, which is the location for objects from a remote base or a generator. */
    SourceLine kustomization() {
        Path file = fileIn(top);
        return new SourceLine((file == null ? top : file).toString(), file, 1, "", false);
    }

    /** The document of the kustomization that was named; null if it cannot be read here. */
    @Nullable
    YamlDocument topDocument() {
        Path file = fileIn(top);
        List<YamlDocument> documents = file == null ? List.of() : passages(file);
        return documents.isEmpty() ? null : documents.get(0);
    }

    /** The object's base and patches, in the order in which they apply; none if it is not in a local file. */
    public List<Fragment> of(JsonNode object) {
        return find(object).map(resource -> resource.fragments).orElse(List.of());
    }

    /** Where a generator took a key of a ConfigMap or Secret from; null if none did. */
    public @Nullable Generated generated(JsonNode object, String key) {
        return find(object).map(resource -> resource.generated.get(key)).orElse(null);
    }

    private Optional<Resource> find(JsonNode object) {
        String name = object.at("/metadata/name").asText();
        String namespace = object.at("/metadata/namespace").asText();
        return resources.stream()
                .filter(resource -> resource.kind.equals(object.path("kind").asText()))
                .filter(resource -> resource.name().equals(name)
                        || (!resource.generated.isEmpty()
                                && name.matches(Pattern.quote(resource.name()) + "-[a-z0-9]{10}")))
                .min(Comparator.comparing(resource -> !resource.namespace.equals(namespace)));
    }

    /** @param gathered for a component, what its parent has so far, which it patches too */
    private void visit(Path folder, List<Resource> gathered, @Nullable Additions additions) {
        Path path = fileIn(folder);
        YamlDocument own =
                path == null ? null : passages(path).stream().findFirst().orElse(null);
        JsonNode fields = additions != null
                ? additions.fields()
                : own == null ? null : own.root().value();
        if (fields == null) {
            return;
        }
        folders.add(folder);
        for (Path entry : paths(folder, fields, "resources", "bases")) {
            List<Resource> found = new ArrayList<>();
            visit(entry, found, null);
            for (YamlDocument passage : passages(entry)) {
                found.add(new Resource(passage.root().value()));
                found.get(found.size() - 1).fragments.add(Fragment.whole(passage));
            }
            gathered.addAll(found);
        }
        if (own != null) {
            generate(folder, own, "ConfigMap", "configMapGenerator", gathered);
            generate(folder, own, "Secret", "secretGenerator", gathered);
        }
        paths(folder, fields, "components").forEach(component -> visit(component, gathered, null));
        paths(folder, fields, "transformers", "generators", "validators")
                .forEach(plugins -> visit(plugins, new ArrayList<>(), null));
        if (own != null) {
            patches(folder, own).forEach(patch -> apply(patch, gathered));
        }
        if (additions != null) {
            additions.patches().forEach(patch -> apply(patch, gathered));
        }
        for (Resource resource : gathered) {
            resource.namespace = fields.path("namespace").asText(resource.namespace);
            resource.names.add(fields.path("namePrefix").asText()
                    + resource.name()
                    + fields.path("nameSuffix").asText());
            JsonNode counts =
                    own == null ? Json.NODES.missingNode() : own.root().value().path("replicas");
            for (String index : Trees.steps(counts)) {
                if (own != null
                        && resource.names.contains(
                                counts.at("/" + index + "/name").asText())) {
                    resource.fragments.add(
                            new Fragment(own, List.of("replicas", index, "count"), List.of("spec", "replicas")));
                }
            }
            if (additions != null) {
                resource.names.stream()
                        .map(additions.replicas()::get)
                        .filter(Objects::nonNull)
                        .forEach(resource.fragments::add);
            }
        }
    }

    private List<Patch> patches(Path folder, YamlDocument kustomization) {
        List<Patch> patches = new ArrayList<>();
        for (String list : List.of("patchesStrategicMerge", "patches", "patchesJson6902")) {
            for (Syntax entry : child(kustomization.root(), list).children()) {
                JsonNode name = entry.value().isTextual()
                        ? entry.value()
                        : entry.value().path("path");
                Syntax inline = entry.value().isTextual() ? entry : child(entry, "patch");
                patches.add(new Patch(
                        entry.value().path("target"),
                        inline.style() == Syntax.Style.LINES
                                ? YamlDocuments.inText(kustomization, inline)
                                : passages(files.resolve(folder, name.asText()))));
            }
        }
        return patches;
    }

    private void generate(Path folder, YamlDocument kustomization, String kind, String list, List<Resource> gathered) {
        for (Syntax generator : child(kustomization.root(), list).children()) {
            Resource made = new Resource(Json.tree(Map.of(
                    "kind",
                    kind,
                    "metadata",
                    Map.of("name", generator.value().path("name").asText()))));
            Resource resource = gathered.stream()
                    .filter(other -> generator.value().has("behavior")
                            && other.kind.equals(kind)
                            && other.names.contains(made.name()))
                    .findFirst()
                    .orElse(made);
            if (resource == made) {
                gathered.add(made);
            }
            for (JsonNode entry : generator.value().path("files")) {
                String[] parts = entry.asText().split("=", 2);
                Path file = files.resolve(folder, parts[parts.length - 1]);
                resource.generated.put(
                        parts.length == 2 ? parts[0] : String.valueOf(file.getFileName()),
                        new Generated(SourceLine.in(files.read(file), 1), passages(file)));
            }
            for (Path path : paths(folder, generator.value(), "envs")) {
                ManifestFile file = files.read(path);
                List<String> lines = file.text().lines().toList();
                for (int line = 0; line < lines.size(); line++) {
                    resource.generated.put(
                            lines.get(line).split("=", 2)[0].strip(),
                            new Generated(SourceLine.in(file, line + 1), List.of()));
                }
            }
            for (Syntax literal : child(generator, "literals").children()) {
                SourceLine line = SourceLine.in(kustomization.file(), kustomization.line() + literal.line() - 1);
                resource.generated.put(literal.value().asText().split("=", 2)[0], new Generated(line, List.of()));
            }
        }
    }

    private static void apply(Patch patch, List<Resource> gathered) {
        patch.documents().forEach(document -> patch(document, patch.target(), gathered));
    }

    private static void patch(YamlDocument patch, JsonNode target, List<Resource> gathered) {
        JsonNode content = patch.root().value();
        List<Resource> targets = gathered.stream()
                .filter(resource -> target.isObject()
                        ? selects(target, resource)
                        : resource.kind.equals(content.path("kind").asText())
                                && resource.names.contains(
                                        content.at("/metadata/name").asText()))
                .toList();
        if (targets.isEmpty() && (target.has("name") || content.has("kind"))) {
            // It patches an object of a remote base, and is all of that object that can be edited here.
            targets = List.of(new Resource(
                    target.has("name")
                            ? Trees.with(target, List.of("metadata", "name"), target.path("name"))
                            : content));
            gathered.addAll(targets);
        }
        for (Resource resource : targets) {
            if (content.isObject()) {
                resource.fragments.add(Fragment.whole(patch));
            }
            for (int index = 0; content.isArray() && index < content.size(); index++) {
                if (content.get(index).has("value")) {
                    List<String> where =
                            PatchOperation.steps(content.get(index).path("path").asText());
                    resource.fragments.add(new Fragment(patch, List.of(Integer.toString(index), "value"), where));
                }
            }
        }
    }

    /** Overlays add labels, so a selector rules out only what the base contradicts. */
    private static boolean selects(JsonNode target, Resource resource) {
        for (Map.Entry<String, JsonNode> label :
                resource.metadata.path("labels").properties()) {
            if (Stream.of(target.path("labelSelector").asText().split(","))
                    .anyMatch(term -> term.matches("[^=!]+=[^=]+")
                            && term.startsWith(label.getKey() + "=")
                            && !term.endsWith("=" + label.getValue().asText()))) {
                return false;
            }
        }
        try {
            return resource.kind.matches(target.path("kind").asText(".*"))
                    && resource.names.stream()
                            .anyMatch(name -> name.matches(target.path("name").asText(".*")));
        } catch (PatternSyntaxException e) {
            return false;
        }
    }

    private List<Path> paths(Path folder, JsonNode fields, String... lists) {
        return Stream.of(lists)
                .flatMap(list -> fields.path(list).valueStream())
                .map(entry -> files.resolve(folder, entry.asText()))
                .toList();
    }

    private static Syntax child(Syntax map, String key) {
        int index = map.value().isObject() ? map.find(key) : -1;
        return index < 0 ? Documents.single("", "") : map.children().get(index);
    }

    private @Nullable Path fileIn(Path folder) {
        return KustomizeInputs.fileIn(files, folder);
    }

    private List<YamlDocument> passages(Path path) {
        return files.isFile(path) ? YamlDocuments.in(files.read(path)) : List.of();
    }
}
