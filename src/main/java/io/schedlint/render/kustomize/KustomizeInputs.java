package io.schedlint.render.kustomize;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.FileSet;
import io.schedlint.render.FileTree;
import io.schedlint.render.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects the files that a kustomization reads. They say whether two builds are the same, and an untrusted kustomization is
 * built from a copy of only these. Kustomizations and transformers are written out again as they were understood here, so that
 * Kustomize cannot find a reference in them that was not checked.
 */
public final class KustomizeInputs {
    public static final List<String> FILE_NAMES = List.of("kustomization.yaml", "kustomization.yml", "Kustomization");

    private static final Pattern REMOTE =
            Pattern.compile("(?i)git::|github\\.com|[a-z][a-z0-9+.-]*://|[a-z][a-z0-9-]*@");

    private final FileTree files;
    private final Path root;
    private final FileSet set = new FileSet();
    private final Set<Path> visited = new HashSet<>();
    private final List<String> remote = new ArrayList<>();

    /**
     * @param root the folder to which the collected paths are relative
     * @param kustomization takes the place of the folder's own file
     * @throws InputException if a file is missing, or the build needs a plugin
     */
    public KustomizeInputs(FileTree files, Path root, Path folder, JsonNode kustomization) {
        this.files = files;
        this.root = root;
        visited.add(folder);
        add(folder, kustomization);
    }

    public static @Nullable Path fileIn(FileTree files, Path folder) {
        return FILE_NAMES.stream()
                .map(folder::resolve)
                .filter(files::isFile)
                .findFirst()
                .orElse(null);
    }

    /** The content of the folder's kustomization file. */
    public static ObjectNode read(FileTree files, Path folder) {
        Path path = fileIn(files, folder);
        if (path == null) {
            throw new InputException(files.name(folder) + " has no kustomization.yaml");
        }
        ManifestFile file = files.read(path);
        return Documents.single(file.text(), file.name()).value() instanceof ObjectNode fields
                ? fields
                : Json.NODES.objectNode();
    }

    public FileSet files() {
        return set;
    }

    /** The resources that are URLs. They are left out of the collected kustomizations. */
    public List<String> remote() {
        return remote;
    }

    private void add(Path folder, JsonNode original) {
        JsonNode kustomization = original.deepCopy();
        if (entries(kustomization, "helmCharts", "helmChartInflationGenerator")
                .findAny()
                .isPresent()) {
            throw new InputException("the kustomization in " + files.name(folder)
                    + " has helmCharts, which needs Kustomize's Helm plugin");
        }
        fields(kustomization, "resources", "bases").forEach(this::dropRemote);
        entries(kustomization, "resources", "bases", "components").forEach(entry -> addResource(folder, entry));
        entries(kustomization, "generators", "transformers", "validators")
                .forEach(entry -> addPlugins(folder, folder, entry));
        entries(kustomization, "crds", "configurations").forEach(entry -> addFile(folder, entry.asText()));
        entries(kustomization, "patchesStrategicMerge").forEach(entry -> addUnlessInline(folder, entry));
        entries(
                        kustomization,
                        "patches",
                        "patchesJson6902",
                        "replacements",
                        "openapi",
                        "configMapGenerator",
                        "secretGenerator")
                .forEach(entry -> addFilesOf(folder, entry));
        Path file = fileIn(files, folder);
        set.put(relative(file == null ? folder.resolve(FILE_NAMES.get(0)) : file), Trees.asYaml(kustomization));
    }

    private void dropRemote(JsonNode list) {
        for (Iterator<JsonNode> entries = list.elements(); entries.hasNext(); ) {
            String entry = entries.next().asText();
            if (REMOTE.matcher(entry).lookingAt()) {
                remote.add(entry);
                entries.remove();
            }
        }
    }

    private void addResource(Path folder, JsonNode entry) {
        Path path = resolve(folder, entry.asText());
        if (!files.isFolder(path)) {
            addFile(folder, entry.asText());
        } else if (visited.add(path)) {
            add(path, read(files, path));
        }
    }

    /** @param user the folder of the kustomization that runs the plugins, where their own references start */
    private void addPlugins(Path user, Path folder, JsonNode entry) {
        if (isInline(entry)) {
            builtIn(user, new ManifestFile("the kustomization in " + files.name(folder), null, entry.asText()));
            return;
        }
        Path path = resolve(folder, entry.asText());
        if (!files.isFolder(path)) {
            set.put(relative(path), builtIn(user, files.read(path)));
            return;
        }
        // A patch could give the plugins references that were not checked.
        ObjectNode kustomization = read(files, path);
        if (!Set.of("apiVersion", "kind", "resources").containsAll(Trees.steps(kustomization))
                || !folder.equals(user)
                || path.equals(user)) {
            throw new InputException(
                    files.name(path) + " builds the configuration of plugins, which schedlint does not support");
        }
        entries(kustomization, "resources").forEach(resource -> addPlugins(user, path, resource));
        set.put(relative(Objects.requireNonNull(fileIn(files, path))), Trees.asYaml(kustomization));
    }

    /** Returns the configurations as text, if they are all for plugins that are part of Kustomize. */
    private String builtIn(Path folder, ManifestFile file) {
        StringJoiner text = new StringJoiner("\n---\n", "---\n", "\n");
        Documents.eachWhole(file.text(), file.name(), document -> {
            JsonNode plugin = document.value();
            String kind = plugin.path("kind").asText();
            if (!plugin.path("apiVersion").asText().equals("builtin")
                    || !kind.matches("\\w+Transformer|ConfigMapGenerator|SecretGenerator")
                    || plugin.has("items")) {
                throw new InputException(file.name() + " names the plugin " + kind + ", and schedlint runs no plugins");
            }
            addFilesOf(folder, plugin);
            entries(plugin, "replacements").forEach(entry -> addFilesOf(folder, entry));
            entries(plugin, "paths").forEach(entry -> addUnlessInline(folder, entry));
            text.add(Trees.asYaml(plugin));
        });
        return text.toString();
    }

    private void addFilesOf(Path folder, JsonNode holder) {
        entries(holder, "path", "envs", "env", "targetFilePath")
                .filter(entry -> !entry.asText().isEmpty())
                .forEach(entry -> addFile(folder, entry.asText()));
        entries(holder, "files").forEach(entry -> addFile(folder, entry.asText().replaceFirst("^[^=]*=", "")));
    }

    private void addUnlessInline(Path folder, JsonNode entry) {
        if (!isInline(entry)) {
            addFile(folder, entry.asText());
        }
    }

    /** Kustomize takes inline text that it cannot parse for a path, so the text must not lead anywhere as one. */
    private static boolean isInline(JsonNode entry) {
        String text = entry.asText();
        return (text.contains("\n") || text.startsWith("{"))
                && !text.contains("../")
                && !text.startsWith("/")
                && !REMOTE.matcher(text).lookingAt();
    }

    private void addFile(Path folder, String reference) {
        Path path = resolve(folder, reference);
        if (!set.paths().contains(relative(path))) {
            set.put(relative(path), files.bytes(path));
        }
    }

    private Path resolve(Path folder, String reference) {
        if (REMOTE.matcher(reference).lookingAt()) {
            throw new InputException("the kustomization in " + files.name(folder) + " refers to " + reference
                    + ", which is outside the repository");
        }
        return files.resolve(folder, reference);
    }

    private Path relative(Path path) {
        return root.toAbsolutePath()
                .normalize()
                .relativize(path.toAbsolutePath().normalize());
    }

    /** The elements of these lists. A single value counts as a list of one. */
    private static Stream<JsonNode> entries(JsonNode map, String... names) {
        return fields(map, names)
                .flatMap(field -> field.isArray() ? field.valueStream() : Stream.of(field))
                .filter(entry -> !entry.isNull());
    }

    /** Kustomize ignores the case of a field's name. */
    private static Stream<JsonNode> fields(JsonNode map, String... names) {
        return map.properties().stream()
                .filter(field -> Stream.of(names).anyMatch(field.getKey()::equalsIgnoreCase))
                .map(Map.Entry::getValue);
    }
}
