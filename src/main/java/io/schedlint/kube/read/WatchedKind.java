package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Lazy;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.settings.ClusterSettings;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Describes how to fetch and read one kind. Each is defined next to its reader and listed in {@link WatchedKinds}. A
 * reader that asks for a field that its kind does not keep gets an error, rather than an absent field.
 */
public final class WatchedKind {
    public enum Presence {
        /** No verdict is possible without this kind. */
        REQUIRED,
        BUILT_IN,
        /** The kind exists only where its CRD is installed or its API is enabled. */
        CUSTOM
    }

    public interface Reader {
        /** Null for an object that has no bearing on scheduling. */
        @Nullable
        ClusterObject read(ObjectKey key, Field object, Interner interner);
    }

    private static final String NAME = "metadata{name namespace} ";

    private final Builder given;
    private final Reader reader;
    // Most clusters have no object of most custom kinds.
    private final Lazy<FieldAllowList> kept;
    private final Lazy<FieldAllowList> parsed;
    private final Lazy<FieldAllowList> watched;

    private WatchedKind(Builder given, Reader reader) {
        this.given = given;
        this.reader = reader;
        kept = new Lazy<>(() -> FieldAllowList.of(NAME + given.fields.get()));
        Supplier<String> fields = () -> NAME + "metadata{resourceVersion} " + StoredObjects.UNREADABLE + " "
                + given.fields.get() + " " + given.digestFields.get();
        parsed = new Lazy<>(() -> FieldAllowList.of(fields.get()));
        watched = new Lazy<>(() -> FieldAllowList.of(fields.get() + " " + FieldOwners.LEFT_OUT));
    }

    public static Builder namespaced(Kind kind, String plural) {
        return new Builder(kind, plural, true);
    }

    public static Builder global(Kind kind, String plural) {
        return new Builder(kind, plural, false);
    }

    public Kind kind() {
        return given.kind;
    }

    public String plural() {
        return given.plural;
    }

    /** The fully qualified resource name as kubectl takes it, such as deployments.apps. */
    public String name() {
        return kind().group().isEmpty() ? plural() : plural() + "." + kind().group();
    }

    public boolean isNamespaced() {
        return given.isNamespaced;
    }

    public Presence presence() {
        return given.presence;
    }

    /** The API versions that schedlint understands, the preferred one first; empty if any will do. */
    public List<String> versions() {
        return given.versions;
    }

    /** The preferred apiVersion, as a manifest spells it. */
    public String apiVersion() {
        return apiVersion(versions().isEmpty() ? "v1" : versions().get(0));
    }

    public String apiVersion(String version) {
        return servedKind().group().isEmpty() ? version : servedKind().group() + "/" + version;
    }

    /** For a kind whose only object is a ConfigMap, the custom kind without which it is not read; otherwise null. */
    public @Nullable WatchedKind configures() {
        return given.configures;
    }

    /** The kind that the API server lists these objects as. */
    public Kind servedKind() {
        return configures() == null ? kind() : Kind.CONFIG_MAP;
    }

    /** Ends the sentence "it could not be read, so it is not known ...". */
    public String unknownWithout() {
        return given.unknownWithout;
    }

    /** The field selector that leaves out objects that the reader would ignore; empty for none. */
    public String fieldSelector() {
        return given.fieldSelector;
    }

    /** The only object of this kind that matters; null if all do. An empty namespace matches any namespace. */
    public @Nullable ObjectKey onlyObject(ClusterSettings settings) {
        return given.only == null ? null : given.only.apply(settings);
    }

    public boolean matters(ObjectKey key, ClusterSettings settings) {
        ObjectKey only = onlyObject(settings);
        return only == null
                || (only.name().equals(key.name())
                        && (only.namespace().isEmpty() || only.namespace().equals(key.namespace())));
    }

    /** Null for a kind that makes no pods. */
    public @Nullable KindSchema workloadKind() {
        return given.workloadKind;
    }

    /** The fields that a snapshot holds, which are all that the reader may ask for. */
    FieldAllowList kept() {
        return kept.get();
    }

    /** The fields that are parsed from a stored object. */
    FieldAllowList parsed() {
        return parsed.get();
    }

    /** The same without the records of who owns which field. */
    FieldAllowList watched() {
        return watched.get();
    }

    @Nullable
    ClusterObject read(ObjectKey key, Field object, Interner interner) {
        return reader.read(key, object, interner);
    }

    void amend(ClusterObject object, ObjectNode saved) {
        given.amendment.accept(object, saved);
    }

    @Override
    public String toString() {
        return kind().title();
    }

    public static final class Builder {
        private final Kind kind;
        private final String plural;
        private final boolean isNamespaced;
        private Presence presence = Presence.BUILT_IN;
        private List<String> versions = List.of("v1");
        private Supplier<String> fields = () -> "";
        private Supplier<String> digestFields = () -> "";
        private String unknownWithout = "";
        private String fieldSelector = "";
        private @Nullable Function<ClusterSettings, ObjectKey> only;
        private @Nullable KindSchema workloadKind;
        private @Nullable WatchedKind configures;
        private BiConsumer<ClusterObject, ObjectNode> amendment = (object, saved) -> {};

        private Builder(Kind kind, String plural, boolean isNamespaced) {
            this.kind = kind;
            this.plural = plural;
            this.isNamespaced = isNamespaced;
        }

        public Builder required() {
            presence = Presence.REQUIRED;
            return this;
        }

        public Builder custom(String... served) {
            presence = Presence.CUSTOM;
            return servedAs(served);
        }

        public Builder servedAs(String... served) {
            versions = List.of(served);
            return this;
        }

        /** Sets the fields to keep besides the name and namespace, in the notation of {@link FieldAllowList}. */
        public Builder keeps(String shape) {
            return keeps(() -> shape);
        }

        public Builder keeps(Supplier<String> shape) {
            fields = shape;
            return this;
        }

        /** Sets the fields that are parsed only to compute a digest. */
        public Builder digests(Supplier<String> shape) {
            digestFields = shape;
            return this;
        }

        public Builder unknownWithout(String consequence) {
            unknownWithout = consequence;
            return this;
        }

        public Builder selecting(String selector) {
            fieldSelector = selector;
            return this;
        }

        public Builder only(Function<ClusterSettings, ObjectKey> object) {
            only = object;
            return this;
        }

        /** Makes it the configuration, held in a ConfigMap, of the controller that the other kind belongs to. */
        public Builder inConfigMap(WatchedKind configured) {
            configures = configured;
            return custom("v1");
        }

        public Builder workloadSchema(KindSchema schema) {
            workloadKind = schema;
            return this;
        }

        /** Changes what a snapshot saves, for example to remove private data. */
        public <T extends ClusterObject> Builder saving(Class<T> type, BiConsumer<T, ObjectNode> change) {
            amendment = (object, saved) -> change.accept(type.cast(object), saved);
            return this;
        }

        public WatchedKind readBy(Reader reader) {
            return new WatchedKind(this, reader);
        }
    }
}
