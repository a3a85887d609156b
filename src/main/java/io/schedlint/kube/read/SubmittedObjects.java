package io.schedlint.kube.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.ApiResource;
import io.schedlint.kube.json.Field;
import io.schedlint.kube.json.Json;
import io.schedlint.kube.json.Shape;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.Workload;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads objects that someone is about to apply. A Pod becomes a {@link Workload}. A value that Kubernetes would refuse
 * is an {@link InvalidFieldException}; a field that schedlint does not know is passed over.
 */
public final class SubmittedObjects {
    private static final Shape REVIEWED =
            Shape.of("* metadata{* -managedFields annotations{* -kubectl.kubernetes.io/last-applied-configuration}}");

    private SubmittedObjects() {}

    /** The tree of the object at the parser's current token, less the bookkeeping that is most of its size. */
    public static JsonNode tree(JsonParser parser) throws IOException {
        return REVIEWED.read(parser);
    }

    public static boolean isWorkload(Kind kind) {
        return kind == Kind.POD || Workloads.CONTROLLERS.contains(kind);
    }

    /**
     * For a review: the workload holds on to the tree.
     *
     * @param namespace for a document that names none
     */
    public static Workload workload(Kind kind, JsonNode document, String namespace) {
        return workload(kind, Field.strict(document), namespace, false);
    }

    /**
     * For a manifest, of which there may be many: a workload keeps its document packed.
     *
     * @return null for a kind that scheduling does not depend on
     */
    public static @Nullable ClusterObject read(JsonNode document, String namespace) {
        Field object = Field.strict(document);
        String title = object.get("kind").required().text();
        String apiVersion = object.get("apiVersion").required().text();
        Kind kind = ApiResource.kindOf(apiVersion, title);
        ApiResource namesake = ApiResource.titled(title);
        // A custom group has a dot, so this is a slip or a removed version, and passing over it would hide the
        // workload.
        if (kind == null && namesake != null && !ApiResource.groupOf(apiVersion).contains(".")) {
            object.get("apiVersion").expected(namesake.apiVersion() + " for a " + title);
        }
        if (kind == null || kind == Kind.CONFIG_MAP) {
            return null;
        }
        if (kind != Kind.NODE && document.has("status")) {
            // The API server drops the status that an exported manifest carries.
            object = Field.strict(Json.NODES
                    .objectNode()
                    .<ObjectNode>setAll((ObjectNode) document)
                    .without("status"));
        }
        return isWorkload(kind)
                ? workload(kind, object, namespace, true)
                : Records.read(key(kind, object, namespace), object, Interner.NONE);
    }

    private static Workload workload(Kind kind, Field object, String namespace, boolean pack) {
        ObjectKey key = key(kind, object, namespace);
        object.get("spec").required();
        Field template = Workloads.template(kind, object).required();
        Field containers = template.get("spec").required().get("containers").required();
        if (containers.elements().isEmpty()) {
            containers.refuse("must list a container");
        }
        String digest = kind == Kind.POD ? "" : TemplateDigest.of(template.node());
        Manifest manifest = new JsonManifest(key, object.node(), digest, pack);
        return Workloads.read(key, object, digest, manifest, pack ? Interner.SHARED : Interner.NONE);
    }

    private static ObjectKey key(Kind kind, Field object, String namespace) {
        Field metadata = object.get("metadata");
        String name = metadata.get("name").text();
        if (name.isEmpty()) {
            name = metadata.get("generateName").text();
        }
        if (name.isEmpty()) {
            metadata.get("name").refuse("is missing");
        }
        return new ObjectKey(
                kind,
                ApiResource.of(kind).namespaced() ? metadata.get("namespace").word(namespace) : "",
                name);
    }
}
