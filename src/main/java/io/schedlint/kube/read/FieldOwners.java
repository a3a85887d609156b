package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Json;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.model.Effort;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Tells the fields of a live template that came from its manifest from those that other tools added. An apply deletes
 * the former if the manifest drops them, and always keeps the latter.
 */
final class FieldOwners {
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
    private static final String HELM_RELEASE = "meta.helm.sh/release-name";
    private static final String FLUX = "kustomize-controller";

    static final String FIELDS = "metadata{managedFields{manager operation fieldsV1{f:spec}} annotations{"
            + LAST_APPLIED + " " + HELM_RELEASE + "}} ";

    /** Takes the large ones out of an allow-list again. An object that was parsed so is marked with {@link #NOT_READ}. */
    static final String LEFT_OUT = "metadata{-managedFields annotations{-" + LAST_APPLIED + "}}";

    static final String NOT_READ = "schedlintSkippedOwners";

    /** The field managers that apply whole manifests. */
    private static final Pattern APPLIER =
            Pattern.compile("kubectl(-client-side-apply|-last-applied)?|helm.*|argocd-.*controller|" + FLUX);

    /** The fields of one manager. */
    private record Owned(Set<List<String>> paths, Set<List<String>> wholes) {
        Owned() {
            this(new HashSet<>(), new HashSet<>());
        }

        /** How exactly it names the field: by the length of the path, or of a value that holds it. Zero if not at all. */
        int precision(TemplateField field) {
            int length = field.path().size();
            if (paths.contains(field.path())) {
                return length;
            }
            while (length > 0 && !wholes.contains(field.path().subList(0, length))) {
                length--;
            }
            return length;
        }
    }

    private FieldOwners() {}

    static List<TemplateField> addedByOthers(KindSchema kind, JsonNode live) {
        List<TemplateField> fields = live.has(NOT_READ) ? List.of() : TemplateField.of(kind, live);
        if (fields.isEmpty()) {
            return fields;
        }
        JsonNode entries = live.path("metadata").path("managedFields");
        // Flux's kustomize-controller takes over the fields that were set with kubectl, in order to revert them.
        boolean revertsKubectl = entries.findValuesAsText("manager").contains(FLUX);
        List<Owned> appliers = new ArrayList<>();
        List<Owned> others = new ArrayList<>();
        for (JsonNode entry : entries) {
            String manager = entry.path("manager").asText();
            Owned owned = new Owned();
            collect(List.of(), entry.path("fieldsV1"), owned);
            boolean applies = APPLIER.matcher(manager).matches() || (revertsKubectl && manager.startsWith("kubectl"));
            (applies ? appliers : others).add(owned);
        }
        // Any other tool that deploys, such as Terraform, shows itself by having written the containers.
        Predicate<Owned> wroteContainers =
                owned -> fields.stream().anyMatch(field -> namesContainer(field) && owned.precision(field) > 0);
        if (appliers.stream().noneMatch(wroteContainers)) {
            others.stream()
                    .filter(wroteContainers)
                    .max(Comparator.comparing(owned -> owned.paths().size()))
                    .ifPresent(appliers::add);
        }
        JsonNode annotations = live.path("metadata").path("annotations");
        // Helm leaves kubectl's record as it found it, so that record alone may be out of date.
        if (!appliers.isEmpty() || !annotations.has(HELM_RELEASE)) {
            Owned applied = new Owned();
            TemplateField.of(kind, parse(annotations.path(LAST_APPLIED).asText()))
                    .forEach(field -> applied.paths().add(field.path()));
            if (!applied.paths().isEmpty()) {
                appliers.add(applied);
            }
        }
        return fields.stream()
                .filter(field -> appliers.isEmpty()
                        ? isUsuallyAdded(field)
                        : precision(appliers, field) < Math.max(1, precision(others, field)))
                .filter(field -> field.canonical() != null)
                .toList();
    }

    static boolean isAppliedServerSide(JsonNode live) {
        return live.path("metadata")
                .path("managedFields")
                .valueStream()
                .anyMatch(entry -> entry.path("operation").asText().equals("Apply")
                        && APPLIER.matcher(entry.path("manager").asText()).matches());
    }

    private static boolean namesContainer(TemplateField field) {
        return field.step(1).equals("containers")
                || (field.isMergeKey() && field.step(3).equals("containers"));
    }

    /** For an object that records no owners. Reloader's default is to add a variable, and other tools add metadata. */
    private static boolean isUsuallyAdded(TemplateField field) {
        return field.step(2).equals("annotations")
                || field.step(2).equals("labels")
                || field.step(2).startsWith("STAKATER_");
    }

    private static int precision(List<Owned> managers, TemplateField field) {
        return managers.stream().mapToInt(owned -> owned.precision(field)).max().orElse(0);
    }

    /** Reads the FieldsV1 format, in which {@code f:name} is a field and {@code k:{"name":"app"}} a list's element. */
    private static void collect(List<String> path, JsonNode node, Owned owned) {
        Effort.spend(1 + path.size());
        owned.paths().add(path);
        if (node.isEmpty()) {
            owned.wholes().add(path);
        }
        node.properties().forEach(entry -> {
            String name = entry.getKey();
            if (name.startsWith("f:")) {
                collect(TemplateField.plus(path, name.substring(2)), entry.getValue(), owned);
            } else if (name.startsWith("k:") && !path.isEmpty()) {
                String key = TemplateField.MERGE_KEYS.getOrDefault(path.get(path.size() - 1), "");
                collect(
                        TemplateField.plus(
                                path, parse(name.substring(2)).path(key).asText()),
                        entry.getValue(),
                        owned);
            }
        });
    }

    private static JsonNode parse(String json) {
        try {
            return json.isBlank() ? Json.NODES.missingNode() : Json.read(json.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            return Json.NODES.missingNode();
        }
    }
}
