package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.InvalidFieldException;
import io.schedlint.document.json.Json;
import io.schedlint.document.json.Patches;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Fingerprint;
import io.schedlint.model.workload.ImmutableParts;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Typo;
import io.schedlint.model.workload.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A workload's document, as a tree or, where it is kept for long, as bytes. */
public final class JsonManifest implements Manifest {
    private final KindSchema kind;
    private final ObjectKey key;
    private final Fingerprint digest;
    private final byte @Nullable [] packed;
    private final @Nullable JsonNode tree;
    /** Cached, because the search for fixes reads the document many times in a row. */
    private volatile @Nullable WeakReference<JsonNode> unpacked;

    private volatile @Nullable WeakReference<NormalizedWorkload> completed;

    /** @param digest the digest of the template before any trimming; null if the document is complete */
    public JsonManifest(KindSchema kind, ObjectKey key, JsonNode document, @Nullable Fingerprint digest, boolean pack) {
        this.kind = kind;
        this.key = key;
        this.digest = digest != null
                ? digest
                : Fingerprint.later(() -> normalized().digest().text());
        this.packed = pack ? Json.bytes(document) : null;
        this.tree = pack ? null : document;
    }

    public Fingerprint digest() {
        return digest;
    }

    @Override
    public @Nullable Object at(String pointer) {
        return Json.plain(normalized().object().node().at(pointer));
    }

    @Override
    public boolean has(String pointer) {
        JsonNode value = document().at(pointer);
        return !value.isMissingNode() && !value.isNull();
    }

    @Override
    public @Nullable Workload patched(List<PatchOperation> patch) {
        JsonNode patched = Patches.apply(patch, document());
        if (patched == null) {
            return null;
        }
        try {
            NormalizedWorkload before = normalized();
            NormalizedWorkload after = NormalizedWorkload.of(kind, key, Field.strict(patched));
            Fingerprint newDigest = after.templates().equals(before.templates()) ? digest : after.digest();
            Workload workload = Workloads.read(
                    after, key, newDigest, new JsonManifest(kind, key, patched, newDigest, false), Interner.NONE);
            boolean spoiled = !FieldValidation.holds(workload, after.object())
                    && FieldValidation.holds(Workloads.read(before, key, digest, null, Interner.NONE), before.object());
            return spoiled ? null : workload;
        } catch (InvalidFieldException e) {
            return null;
        }
    }

    @Override
    public List<Typo> typos(PodSet.Source source) {
        return source.template().startsWith(OperatorPodSet.ASSEMBLED)
                ? List.of()
                : Typos.find(kind, source, document());
    }

    @Override
    public ImmutableParts immutableParts() {
        return ImmutableFields.of(kind, document());
    }

    @Override
    public int bytes() {
        return packed == null ? 0 : packed.length;
    }

    private NormalizedWorkload normalized() {
        WeakReference<NormalizedWorkload> known = completed;
        NormalizedWorkload normalized = known == null ? null : known.get();
        if (normalized == null) {
            normalized = NormalizedWorkload.of(kind, key, Field.lenient(document(), fault -> {}));
            completed = new WeakReference<>(normalized);
        }
        return normalized;
    }

    JsonNode document() {
        if (tree != null) {
            return tree;
        }
        WeakReference<JsonNode> known = unpacked;
        JsonNode document = known == null ? null : known.get();
        if (document == null) {
            try {
                document = Json.read(Objects.requireNonNull(packed));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            unpacked = new WeakReference<>(document);
        }
        return document;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonManifest manifest
                && digest.equals(manifest.digest)
                && document().equals(manifest.document());
    }

    @Override
    public int hashCode() {
        return digest.hashCode();
    }
}
