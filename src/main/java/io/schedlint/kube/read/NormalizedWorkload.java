package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Field;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Fingerprint;
import java.util.List;
import java.util.stream.Collectors;

/** A workload's document, with the schema that locates its pod templates. A custom resource is completed first. */
public record NormalizedWorkload(KindSchema kind, Field object) {
    public static NormalizedWorkload of(KindSchema kind, ObjectKey key, Field written) {
        return kind instanceof CustomKind custom
                ? custom.normalize(key, written)
                : new NormalizedWorkload(kind, written);
    }

    List<JsonNode> templates() {
        return kind.sources().stream()
                .map(source -> object.at(source.template()).node())
                .toList();
    }

    /** The digests of all its templates, concatenated. Empty for a bare pod, which has no rollout. */
    Fingerprint digest() {
        return kind.equals(KindSchemas.POD)
                ? Fingerprint.NONE
                : Fingerprint.later(
                        () -> templates().stream().map(TemplateDigest::of).collect(Collectors.joining()));
    }
}
