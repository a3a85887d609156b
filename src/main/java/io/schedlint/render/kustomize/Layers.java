package io.schedlint.render.kustomize;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import io.schedlint.edit.LineBounds;
import io.schedlint.edit.NamedPaths;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.render.RenderedWorkload;
import io.schedlint.render.SourceFiles;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trees;
import io.schedlint.render.kustomize.Fragment.YamlDocument;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks the local bases and components of a kustomization, to find the files that define and patch each object. */
final class Layers {
    private static final List<String> FILE_NAMES = List.of("kustomization.yaml", "kustomization.yml", "Kustomization");

    /** An object on its way through the overlays. */
    private static final class Resource {
        final String kind;
        /** A patch may use any name that the object has had. The last is the current one. */
        final List<String> names = new ArrayList<>();

        final List<Fragment> fragments = new ArrayList<>();
        final JsonNode metadata;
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
    private final Path top;

    Layers(Path top) {
        this.top = top;
        visit(top, resources);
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

    /** The workload's base and patches, in the order in which they apply; none if it is not in a local file. */
    List<Fragment> of(RenderedWorkload workload) {
        String namespace = workload.document().at("/metadata/namespace").asText();
        return resources.stream()
                .filter(resource ->
                        resource.kind.equals(workload.kind()) && resource.name().equals(workload.name()))
                .min(Comparator.comparing(resource -> !resource.namespace.equals(namespace)))
                .map(resource -> resource.fragments)
                .orElse(List.of());
    }

    /** @param gathered for a component, what its parent has so far, which it patches too */
    private void visit(Path folder, List<Resource> gathered) {
        Path path = fileIn(folder);
        List<YamlDocument> documents = path == null ? List.of() : passages(path);
        if (documents.isEmpty()) {
            return;
        }
        folders.add(folder);
        YamlDocument own = documents.get(0);
        JsonNode fields = own.root().value();
        for (Path entry : paths(folder, fields, "resources", "bases")) {
            List<Resource> found = new ArrayList<>();
            visit(entry, found);
            for (YamlDocument passage : passages(entry)) {
                found.add(new Resource(passage.root().value()));
                found.get(found.size() - 1).fragments.add(Fragment.whole(passage));
            }
            gathered.addAll(found);
        }
        paths(folder, fields, "components").forEach(component -> visit(component, gathered));
        paths(folder, fields, "transformers", "generators", "validators")
                .forEach(plugins -> visit(plugins, new ArrayList<>()));
        for (String list : List.of("patchesStrategicMerge", "patches", "patchesJson6902")) {
            for (Syntax entry : child(own.root(), list).children()) {
                JsonNode name = entry.value().isTextual()
                        ? entry.value()
                        : entry.value().path("path");
                Syntax inline = entry.value().isTextual() ? entry : child(entry, "patch");
                List<YamlDocument> patches = inline.style() == Syntax.Style.LINES
                        ? passages(
                                own.file(),
                                LineBounds.next(own.file().text(), own.start() + inline.start()),
                                own.start() + inline.end())
                        : passages(resolve(folder, name.asText()));
                patches.forEach(patch -> patch(patch, entry.value().path("target"), gathered));
            }
        }
        for (Resource resource : gathered) {
            resource.namespace = fields.path("namespace").asText(resource.namespace);
            resource.names.add(fields.path("namePrefix").asText()
                    + resource.name()
                    + fields.path("nameSuffix").asText());
            for (String index : Trees.steps(fields.path("replicas"))) {
                if (resource.names.contains(
                        fields.at("/replicas/" + index + "/name").asText())) {
                    resource.fragments.add(
                            new Fragment(own, List.of("replicas", index, "count"), List.of("spec", "replicas")));
                }
            }
        }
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

    private static List<Path> paths(Path folder, JsonNode fields, String... lists) {
        return Stream.of(lists)
                .flatMap(list -> fields.path(list).valueStream())
                .map(entry -> resolve(folder, entry.asText()))
                .toList();
    }

    /** Kustomize follows a link to the folder before it goes up with "..". The shorter name is kept where it means the same. */
    private static Path resolve(Path folder, String entry) {
        Path written = folder.resolve(entry).normalize();
        Path followed = NamedPaths.real(folder).resolve(entry).normalize();
        return NamedPaths.real(written).equals(NamedPaths.real(followed)) ? written : followed;
    }

    private static Syntax child(Syntax map, String key) {
        int index = map.value().isObject() ? map.find(key) : -1;
        return index < 0 ? Documents.single("", "") : map.children().get(index);
    }

    private static @Nullable Path fileIn(Path folder) {
        return FILE_NAMES.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElse(null);
    }

    private static List<YamlDocument> passages(Path path) {
        if (!Files.isRegularFile(path)) {
            return List.of();
        }
        ManifestFile file = SourceFiles.read(path.normalize());
        return passages(file, 0, file.text().length());
    }

    /** Each document is parsed again by itself, so that it can be edited by itself. */
    private static List<YamlDocument> passages(ManifestFile file, int from, int to) {
        String text = file.text();
        List<YamlDocument> passages = new ArrayList<>();
        int above = (int) text.substring(0, from).lines().count();
        try {
            Documents.each(text.substring(from, Math.max(from, to)), file.name(), document -> {
                int start = LineBounds.start(text, from + document.start());
                int end = LineBounds.next(text, from + document.end() - 1);
                Syntax alone = alone(text.substring(start, end));
                if (alone != null && alone.value().equals(document.value())) {
                    passages.add(new YamlDocument(file, start, end, above + document.line(), alone));
                } else if (alone != null
                        && alone.value().isArray()
                        && alone.value().size() == 1) {
                    // An item of a List.
                    passages.add(new YamlDocument(
                            file,
                            start,
                            end,
                            above + document.line(),
                            alone.children().get(0)));
                }
            });
        } catch (InputException e) {
            // Kustomize has read it, so the check goes on; the rest of this file is not traced.
        }
        return passages;
    }

    private static @Nullable Syntax alone(String text) {
        try {
            return Documents.single(text, "");
        } catch (InputException e) {
            return null;
        }
    }
}
