package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.Json;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Workload;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields that other tools added to a live workload's templates. Snapshots store them, so they are held as digests:
 * one of the templates without these fields, and for each field one of its path and one of its value.
 */
record ForeignFields(JsonNode digests) {
    /** A field that schedlint adds to a stored workload, beside {@code spec}. */
    static final String FIELD = "foreignFields";

    private static final String REST = "rest";
    private static final String SERVER_SIDE = "serverSide";
    private static final int MOST = 500;

    /** An element of a list is found by its merge key, so that must be added first and removed last. */
    private static final Comparator<TemplateField> MERGE_KEYS_FIRST = Comparator.comparing(
                    (TemplateField field) -> field.path().size())
            .thenComparing(field -> !field.isMergeKey());

    /** The fields of a live object that {@link #recordedIn} reads, besides its templates. */
    static String parsed(KindSchema kind) {
        return TemplateField.templates(kind).isEmpty() ? "" : FieldOwners.FIELDS;
    }

    /** The document with {@link #FIELD}, which is worked out from the live object unless a snapshot has it. */
    static ObjectNode recordedIn(ObjectNode kept, KindSchema kind, ObjectKey key, JsonNode live) {
        if (live.has(TemplateDigest.FIELD)) {
            return kept;
        }
        List<TemplateField> added = FieldOwners.addedByOthers(kind, live);
        if (!added.isEmpty() && added.size() <= MOST) {
            String rest = digestWithout(added, kind, key, live);
            ObjectNode digests = kept.putObject(FIELD)
                    .put(REST, Digest.of(rest))
                    .put(SERVER_SIDE, FieldOwners.isAppliedServerSide(live));
            for (TemplateField field : added) {
                digests.put(pathDigest(field.path()), valueDigest(field, rest));
                // A manifest that sets an enclosing field to null deletes this one.
                for (int length = 1; length < field.path().size(); length++) {
                    digests.put(pathDigest(field.path().subList(0, length)), "");
                }
            }
        }
        return kept;
    }

    /** Null if there are none. */
    static @Nullable ForeignFields of(Workload stored) {
        return stored.manifest() instanceof JsonManifest manifest && manifest.has("/" + FIELD)
                ? new ForeignFields(manifest.document().path(FIELD))
                : null;
    }

    /** Adds them to the workload as a snapshot saves it. */
    static ObjectNode saved(Workload stored, ObjectNode saved) {
        ForeignFields fields = of(stored);
        return fields == null ? saved : saved.set(FIELD, fields.digests);
    }

    /** A copy of the manifest, without its nulls if it is applied server-side, where they delete nothing. */
    JsonNode asSent(KindSchema kind, JsonNode manifest) {
        JsonNode sent = Json.copy(manifest);
        if (digests.path(SERVER_SIDE).asBoolean()) {
            TemplateField.of(kind, manifest).stream()
                    .filter(field -> field.value().isNull())
                    .forEach(field -> field.removeFrom(sent));
        }
        return sent;
    }

    /** Whether the manifest's templates equal the live ones, apart from foreign fields that it leaves out. */
    boolean areAllThatDiffers(KindSchema kind, ObjectKey key, JsonNode manifest) {
        List<TemplateField> repeated = in(kind, manifest);
        String rest = digestWithout(repeated, kind, key, manifest);
        return digests.path(REST).asText().equals(Digest.of(rest))
                && repeated.stream()
                        .allMatch(field ->
                                digests.path(pathDigest(field.path())).asText().equals(valueDigest(field, rest)));
    }

    /** Those of them that the document has. */
    List<TemplateField> in(KindSchema kind, JsonNode document) {
        return TemplateField.of(kind, document).stream()
                .filter(field -> digests.has(pathDigest(field.path())))
                .filter(field -> field.value().isNull() || field.canonical() != null)
                .sorted(MERGE_KEYS_FIRST)
                .toList();
    }

    private static String digestWithout(List<TemplateField> fields, KindSchema kind, ObjectKey key, JsonNode document) {
        JsonNode rest = Json.copy(document);
        fields.stream().sorted(MERGE_KEYS_FIRST.reversed()).forEach(field -> field.removeFrom(rest));
        return NormalizedWorkload.of(kind, key, Field.lenient(rest, fault -> {}))
                .digest()
                .text();
    }

    private static String pathDigest(List<String> path) {
        return Digest.of(String.join("\n", path));
    }

    /** Only someone who knows the rest of the template can test a guess at the value. */
    private static String valueDigest(TemplateField field, String rest) {
        return Digest.of(rest + field.canonical());
    }
}
