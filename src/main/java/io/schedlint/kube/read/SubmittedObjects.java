package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.InvalidFieldException;
import io.schedlint.document.json.Json;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.NearMiss;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads objects that someone is about to apply. A Pod becomes a {@link Workload}. A value that Kubernetes would refuse
 * is an {@link InvalidFieldException}; a field that schedlint does not know is ignored.
 */
public final class SubmittedObjects {

    private SubmittedObjects() {}

    /**
     * Reads the workload of an admission review, which keeps a reference to the JSON tree.
     *
     * @param namespace the default for a document that does not name one
     */
    public static Workload workload(WatchedKind kind, JsonNode document, String namespace) {
        return workload(kind, document, namespace, false);
    }

    /**
     * Reads a manifest. There may be many, so a workload keeps its document as bytes.
     *
     * @return null for a kind that scheduling does not depend on
     */
    public static @Nullable ClusterObject read(KindSet kinds, JsonNode document, String namespace) {
        Field object = Field.strict(document);
        String title = object.get("kind").required().text();
        String apiVersion = object.get("apiVersion").required().text();
        WatchedKind kind = kinds.find(apiVersion, title);
        WatchedKind namesake = WatchedKinds.titled(title);
        // A custom group has a dot, so this is a typo or a removed version. Skipping it would hide the workload.
        if (kind == null
                && namesake != null
                && !(namesake.workloadKind() instanceof CustomKind)
                && !WatchedKinds.groupOf(apiVersion).contains(".")) {
            object.get("apiVersion").expected(namesake.apiVersion() + " for a " + title);
        }
        String meant = kind == null ? NearMiss.misspelt(title, titlesIn(WatchedKinds.groupOf(apiVersion))) : null;
        if (meant != null) {
            object.get("kind").refuse("%s has no kind %s; did you mean %s?".formatted(apiVersion, title, meant));
        }
        if (kind == null) {
            Kind other = new Kind(WatchedKinds.groupOf(apiVersion), title);
            return Optional.<ClusterObject>ofNullable(Policies.sccGrant(other, document, namespace))
                    .or(() -> Optional.ofNullable(ConfigProducers.read(other, document, namespace)))
                    .orElseGet(() -> undeclared(other, document, namespace));
        }
        if (kind.onlyObject(ClusterSettings.DEFAULTS) != null) {
            return null;
        }
        if (!kind.kind().equals(Kind.NODE) && document.has("status")) {
            // The API server drops the status that an exported manifest carries.
            object = Field.strict(Json.NODES
                    .objectNode()
                    .<ObjectNode>setAll((ObjectNode) document)
                    .without("status"));
        }
        return kind.workloadKind() != null
                ? workload(kind, object.node(), namespace, true)
                : kind.read(key(kind, object, namespace), object, Interner.NONE);
    }

    /** A field that only looks like a pod template may be anything, so an invalid one is not an input error. */
    private static @Nullable Workload undeclared(Kind kind, JsonNode document, String namespace) {
        CustomKind guess = UndeclaredKinds.kindOf(kind, document);
        try {
            return guess == null ? null : workload(Workloads.watched(guess), document, namespace, true);
        } catch (InvalidFieldException e) {
            return null;
        }
    }

    /** Reads the spec of a pod that the API server has accepted, and so ignores invalid fields. */
    public static PodSpec admittedSpec(JsonNode pod) {
        Field spec = Field.lenient(pod, fault -> {}).get("spec");
        return PodSpecs.read(spec, spec.get("nodeName").word(), container -> container, Interner.NONE);
    }

    /** The names of the group's kinds that are read from manifests. */
    private static List<String> titlesIn(String group) {
        return WatchedKinds.ALL.stream()
                .filter(kind -> kind.kind().group().equals(group) && kind.onlyObject(ClusterSettings.DEFAULTS) == null)
                .map(kind -> kind.kind().title())
                .toList();
    }

    /** An enum value that no known version accepts is recorded, and checked later against the cluster's version. */
    private static Workload workload(WatchedKind watched, JsonNode document, String namespace, boolean pack) {
        List<InvalidFieldException> later = new ArrayList<>(0);
        Field object = Field.lenient(document, fault -> {
            if (!fault.mayBeValidInNewerVersion()) {
                throw fault;
            }
            later.add(fault);
        });
        KindSchema kind = Objects.requireNonNull(watched.workloadKind());
        ObjectKey key = key(watched, object, namespace);
        object.get("spec").required();
        NormalizedWorkload normalized = NormalizedWorkload.of(kind, key, object);
        for (PodSet.Source source : normalized.kind().sources()) {
            Field containers = normalized
                    .object()
                    .at(source.template())
                    .required()
                    .get("spec")
                    .required()
                    .get("containers")
                    .required();
            if (containers.elements().isEmpty()) {
                containers.refuse("must list at least one container");
            }
        }
        JsonManifest manifest = new JsonManifest(kind, key, document, null, pack);
        Workload workload =
                Workloads.read(normalized, key, manifest.digest(), manifest, pack ? Interner.SHARED : Interner.NONE);
        return later.isEmpty()
                ? workload
                : workload.with(new Unmodelled(
                        later.get(0).pointer(),
                        String.valueOf(later.get(0).getMessage()),
                        Unmodelled.Reach.UNKNOWN_VALUE));
    }

    private static ObjectKey key(WatchedKind kind, Field object, String namespace) {
        Field metadata = object.get("metadata");
        String name = metadata.get("name").text();
        if (name.isEmpty()) {
            name = metadata.get("generateName").text();
        }
        if (name.isEmpty()) {
            metadata.get("name").refuse("is missing");
        }
        return new ObjectKey(
                kind.kind(), kind.isNamespaced() ? metadata.get("namespace").word(namespace) : "", name);
    }
}
