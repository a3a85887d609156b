package io.schedlint.gitops.build;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.files.RepositoryIdentity;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.gitops.origin.WrittenOrigin;
import io.schedlint.model.Lazy;
import io.schedlint.render.MissingToolException;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trees;
import io.schedlint.render.kustomize.Fragment;
import io.schedlint.render.kustomize.KustomizeInputs;
import io.schedlint.render.kustomize.Layers;
import io.schedlint.render.kustomize.YamlDocuments;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Builds a folder as Flux and Argo CD do: they write their settings into its kustomization file, and run Kustomize. Here that
 * happens in a copy, which holds only the files that the build may read.
 */
public final class KustomizeBuild {
    private static final Pattern SECRET_IN_PLAIN_TEXT =
            Pattern.compile("(?s)secretGenerator|^(?!.*ENC\\[)(?=.*kind\\W+Secret\\b)(?=.*\\b(stringData|data)\\W)");

    private final ConfinedTree files;
    private final Path folder;
    private final ObjectNode fields;
    private final List<Supplier<Layers.Patch>> patches = new ArrayList<>();
    private final Map<String, Origin> counts = new HashMap<>();

    /** @param fields the folder's kustomization, or one that was made up for it */
    public KustomizeBuild(ConfinedTree files, Path folder, ObjectNode fields) {
        this.files = files;
        this.folder = folder;
        this.fields = fields;
    }

    /** Replaces a field, if the value is set. */
    public void set(String field, JsonNode value) {
        if (!Trees.isBlank(value)) {
            fields.set(field, value);
        }
    }

    public void append(String list, JsonNode entry) {
        list(list).add(entry);
    }

    /** Merges an entry into the one of the same name, or appends it. */
    public void merge(String list, JsonNode entry) {
        ArrayNode entries = list(list);
        for (int index = 0; index < entries.size(); index++) {
            if (entries.get(index).path("name").equals(entry.path("name"))) {
                entries.set(index, Trees.merged(entries.get(index), entry));
                return;
            }
        }
        entries.add(entry);
    }

    /**
     * Adds the patches and components of a Flux Kustomization's spec or of an Application's kustomize block.
     *
     * @param origin of that block
     */
    public void addPatchesAndComponents(JsonNode block, Origin origin) {
        for (String index : Trees.steps(block.path("patches"))) {
            JsonNode patch = Trees.at(block, List.of("patches", index));
            append("patches", patch);
            patches.add(() -> new Layers.Patch(
                    patch.path("target"),
                    patch.has("path")
                            ? YamlDocuments.in(files.read(
                                    files.resolve(folder, patch.path("path").asText())))
                            : origin.documents(List.of("patches", index, "patch"))));
        }
        for (JsonNode component : block.path("components")) {
            if (!block.path("ignoreMissingComponents").asBoolean()
                    || files.isFolder(files.resolve(folder, component.asText()))) {
                append("components", component);
            }
        }
    }

    /** @param origin of the count */
    public void setReplicas(String name, long count, Origin origin) {
        merge("replicas", Json.NODES.objectNode().put("name", name).put("count", count));
        counts.put(name, origin);
    }

    List<Layers.Patch> patches() {
        return patches.stream().map(Supplier::get).toList();
    }

    /** @param installer the place for what no file of the folder defines */
    public Manifests run(Builder builder, String namespace, Supplier<SourceLine> installer) {
        KustomizeInputs inputs = new KustomizeInputs(files, ConfinedTree.ROOT, folder, fields);
        inputs.files().paths().stream()
                .map(ConfinedTree.ROOT::resolve)
                .filter(path -> !path.startsWith(folder) && files.isFile(path))
                .forEach(path -> builder.sharedFiles().add(files.name(path)));
        Supplier<Layers> layers = new Lazy<>(this::layers);
        List<RenderedObject> objects = objects(builder.tools(), inputs).stream()
                .map(document ->
                        new RenderedObject(document, namespace, WrittenOrigin.ofBuilt(layers, document, installer)))
                .toList();
        return new Manifests(
                objects,
                inputs.remote().stream()
                        .map(url -> "its resource " + RepositoryIdentity.withoutCredentials(url)
                                + " is outside the repository, and schedlint does not fetch it")
                        .toList());
    }

    List<JsonNode> objects(Toolchain tools) {
        return objects(tools, new KustomizeInputs(files, ConfinedTree.ROOT, folder, fields));
    }

    private List<JsonNode> objects(Toolchain tools, KustomizeInputs inputs) {
        boolean isEmpty = Stream.of(
                        "resources", "bases", "components", "configMapGenerator", "secretGenerator", "generators")
                .allMatch(list -> fields.properties().stream()
                        .noneMatch(field -> field.getKey().equalsIgnoreCase(list)
                                && !field.getValue().isEmpty()));
        if (isEmpty || (inputs.files().paths().size() == 1 && !inputs.remote().isEmpty())) {
            return List.of();
        }
        String digest = inputs.files().digest();
        String output = tools.runner().once(List.of(digest, folder), () -> {
            Path copy = tools.copy(inputs.files(), digest);
            String top = copy.resolve(ConfinedTree.ROOT.relativize(folder)).toString();
            try {
                // Flux lets a kustomization load files from all of its source. The references were checked while they
                // were copied.
                return tools.runner()
                        .run(List.of("kubectl", "kustomize", "--load-restrictor=LoadRestrictionsNone", top));
            } catch (InputException e) {
                String message = String.valueOf(e.getMessage());
                throw e instanceof MissingToolException
                        ? e
                        : new InputException(
                                inputs.files().anyText(SECRET_IN_PLAIN_TEXT.asPredicate())
                                        ? "kubectl kustomize failed, and its message is not shown because it could quote a Secret in "
                                                + files.name(folder)
                                        : message.replace(copy + "/", "").replace(copy.toString(), "."));
            }
        });
        return tools.parse(output, "kubectl kustomize").stream()
                .map(Toolchain.Printed::document)
                .toList();
    }

    private Layers layers() {
        Map<String, Fragment> replicas = new HashMap<>();
        counts.forEach((name, origin) -> {
            Fragment.Reach count = origin.find(List.of()).field();
            if (count != null) {
                replicas.put(name, new Fragment(count.fragment().passage(), count.path(), List.of("spec", "replicas")));
            }
        });
        return new Layers(files, folder, new Layers.Additions(fields, patches(), replicas));
    }

    private ArrayNode list(String name) {
        return fields.get(name) instanceof ArrayNode entries ? entries : fields.putArray(name);
    }
}
