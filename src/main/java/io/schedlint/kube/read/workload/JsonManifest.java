package io.schedlint.kube.read.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.kube.json.Field;
import io.schedlint.kube.json.InvalidFieldException;
import io.schedlint.kube.json.Json;
import io.schedlint.kube.json.Patches;
import io.schedlint.kube.read.Interner;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.manifest.Manifest;
import io.schedlint.model.manifest.PatchOperation;
import io.schedlint.model.manifest.Slip;
import io.schedlint.model.workload.Fingerprint;
import io.schedlint.model.workload.Operated;
import io.schedlint.model.workload.PodSet;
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
    /** The search for fixes asks many questions in a row. */
    private volatile @Nullable WeakReference<JsonNode> unpacked;

    private volatile @Nullable WeakReference<Laid> completed;

    /** @param digest of the template before any trimming; null if the document is whole */
    public JsonManifest(KindSchema kind, ObjectKey key, JsonNode document, @Nullable Fingerprint digest, boolean pack) {
        this.kind = kind;
        this.key = key;
        this.digest = digest != null
                ? digest
                : Fingerprint.later(() -> laid().digest().text());
        this.packed = pack ? Json.bytes(document) : null;
        this.tree = pack ? null : document;
    }

    public Fingerprint digest() {
        return digest;
    }

    @Override
    public @Nullable Object at(String pointer) {
        return Json.plain(laid().object().node().at(pointer));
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
            Laid before = laid();
            Laid after = Laid.of(kind, key, Field.strict(patched));
            Fingerprint newDigest = after.templates().equals(before.templates()) ? digest : after.digest();
            Workload workload = Workloads.read(
                    after, key, newDigest, new JsonManifest(kind, key, patched, newDigest, false), Interner.NONE);
            boolean spoiled = !Validity.holds(workload, after.object())
                    && Validity.holds(Workloads.read(before, key, digest, null, Interner.NONE), before.object());
            return spoiled ? null : workload;
        } catch (InvalidFieldException e) {
            return null;
        }
    }

    @Override
    public List<Slip> slips(PodSet.Source source) {
        return source.template().startsWith(Operated.PIECED) ? List.of() : Slips.find(kind, source, document());
    }

    @Override
    public int bytes() {
        return packed == null ? 0 : packed.length;
    }

    private Laid laid() {
        WeakReference<Laid> known = completed;
        Laid laid = known == null ? null : known.get();
        if (laid == null) {
            laid = Laid.of(kind, key, Field.lenient(document(), fault -> {}));
            completed = new WeakReference<>(laid);
        }
        return laid;
    }

    private JsonNode document() {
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
