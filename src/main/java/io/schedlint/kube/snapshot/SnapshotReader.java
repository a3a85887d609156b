package io.schedlint.kube.snapshot;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.devices.DeviceIndex;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.document.json.InvalidFieldException;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.api.ServedApis;
import io.schedlint.kube.read.KueueObjects;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.kube.usage.MetricsApi;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.settings.ClusterSettings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what {@code schedlint snapshot} or {@code kubectl get} printed, in JSON or YAML, an object at a time. */
public final class SnapshotReader {
    static final int FORMAT = 1;
    static final String FORMAT_FIELD = "formatVersion";
    static final String UNREADABLE_FIELD = "unreadableKinds";
    static final String READ_FIELD = "readKinds";
    static final String TIME_FIELD = "time";
    static final String VERSION_FIELD = "kubernetesVersion";
    static final String APIS_FIELD = "apiVersions";

    /** YAML in flow style starts with a brace too, but seldom with a quoted key. */
    private static final Pattern JSON_OPENING = Pattern.compile("[\\x00- \\uFEFF]*(\\[\\s*)?\\{\\s*\"");

    private static final int SNIFFED_BYTES = 1024;
    private static final FieldAllowList NAME = FieldAllowList.of("metadata{name namespace}");

    private final String file;
    private final LoadedCluster.Builder cluster;
    /** The typed List that the file's name stands for in a dump, whose items may have no kind of their own. */
    private final JsonNode implied;

    private boolean sawKubernetes;

    private SnapshotReader(String file, JsonNode implied, LoadedCluster.Builder cluster) {
        this.file = file;
        this.implied = implied;
        this.cluster = cluster;
    }

    public static ClusterView read(Path file, ClusterSettings settings) {
        return load(file, new LoadedCluster.Builder(settings, kind -> {})).view();
    }

    public static ClusterView read(String text, ClusterSettings settings) {
        return load(
                        new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
                        "snapshot",
                        new LoadedCluster.Builder(settings, kind -> {}))
                .view();
    }

    /** @param file a snapshot, or the folder of a dump */
    public static LoadedCluster load(Path file, LoadedCluster.Builder cluster) {
        if (Files.isDirectory(file)) {
            return DumpReader.load(file, cluster);
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return load(bytes, file.toString(), cluster);
        } catch (IOException e) {
            throw InputException.cannot("read the snapshot " + file, e);
        } catch (InputException e) {
            throw Objects.requireNonNullElse(OtherFormats.explain(file), e);
        }
    }

    /** Adds one file of a dump, which must hold Kubernetes objects or an empty list of them. */
    static void addPart(Path file, String apiVersion, String kind, LoadedCluster.Builder cluster) {
        JsonNode implied = Json.NODES.objectNode().put("apiVersion", apiVersion).put("kind", kind + "List");
        SnapshotReader reader = new SnapshotReader(file.toString(), implied, cluster);
        try (InputStream bytes = Files.newInputStream(file)) {
            reader.readStream(bytes);
        } catch (IOException e) {
            throw InputException.cannot("read " + file, e);
        }
        if (!reader.sawKubernetes) {
            throw new InputException(file + ": it is not a list of Kubernetes objects");
        }
    }

    /** @throws InputException if it is not a snapshot */
    static LoadedCluster load(InputStream bytes, String file, LoadedCluster.Builder cluster) {
        SnapshotReader reader = new SnapshotReader(file, MissingNode.getInstance(), cluster);
        try {
            reader.readStream(bytes);
        } catch (IOException e) {
            throw InputException.cannot("read the snapshot " + file, e);
        }
        if (!reader.sawKubernetes) {
            throw new InputException(file + " contains no Kubernetes objects: make a snapshot with schedlint snapshot");
        }
        cluster.warnIfPodsSeemLeftOut();
        return cluster.build();
    }

    private void readStream(InputStream bytes) throws IOException {
        byte[] start = bytes.readNBytes(SNIFFED_BYTES);
        if (start.length == 0) {
            return;
        }
        InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start), bytes);
        String opening = Documents.decode(start);
        if (!JSON_OPENING.matcher(opening).lookingAt()) {
            Documents.eachInYaml(
                    new InputStreamReader(whole, Documents.charset(start[0])),
                    file,
                    document -> acceptDocument(document.value()));
            return;
        }
        try (JsonParser parser = Json.STORED.createParser(whole)) {
            try {
                while (parser.nextToken() != null) {
                    if (parser.isExpectedStartArrayToken()) {
                        readItems(parser, implied);
                    } else {
                        readObject(parser, MissingNode.getInstance());
                    }
                }
            } catch (JsonProcessingException e) {
                throw Documents.fault(file, e, parser);
            }
        }
    }

    private void readItems(JsonParser parser, JsonNode list) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            readObject(parser, list);
        }
    }

    /** Support bundles have bare arrays, and kubectl prints the kind of a list in YAML only after its items. */
    private void acceptDocument(JsonNode document) {
        sawKubernetes |= document.isArray() && !implied.isMissingNode();
        for (JsonNode object : document.isArray() ? document : List.of(document)) {
            if (object.path("metadata").has("name")) {
                Documents.inheritKind(implied, object);
            }
            accept(object);
        }
    }

    /** Builds every field until the kind is known, and then only those it needs. kubectl prints the kind early. */
    private void readObject(JsonParser parser, JsonNode list) throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            throw new JsonParseException(parser, "an object must start here");
        }
        Json.checkDepth(parser);
        ObjectNode object = Json.NODES.objectNode();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("items")) {
                checkFormat(object);
                readItems(parser, object.has("kind") ? object : implied);
                continue;
            }
            object.set(name, Json.read(parser));
            if (object.has("kind")
                    && object.has("apiVersion")
                    && !object.path("kind").asText().endsWith("List")
                    && !isConfigMap(object)) {
                sawKubernetes = true;
                WatchedKind kind = kindOf(object);
                cluster.inferredApis.add(object);
                if (MetricsApi.isSample(object)) {
                    accept(MetricsApi.FIELDS.readRest(parser, object));
                } else if (kind == null && InferredApis.isDefinition(object)) {
                    accept(InferredApis.DEFINITION_FIELDS.readRest(parser, object));
                } else if (kind == null) {
                    cluster.skipped.add(object);
                    cluster.configNames.add(NAME.readRest(parser, object));
                } else {
                    cluster.add(StoredObjects.readRest(kind, object, parser));
                }
                return;
            }
        }
        Documents.inheritKind(list, object);
        accept(object);
    }

    private void accept(JsonNode object) {
        sawKubernetes |= object.has("kind");
        cluster.inferredApis.add(object);
        WatchedKind kind = kindOf(object);
        if (kind != null) {
            cluster.add(StoredObjects.read(kind, object));
            return;
        }
        if (MetricsApi.isSample(object)) {
            Optional.ofNullable(MetricsApi.parse(object)).ifPresent(cluster::add);
            return;
        }
        cluster.skipped.add(object);
        cluster.configNames.add(object);
        checkFormat(object);
        object.path("items").forEach(this::accept);
        if (object.has(FORMAT_FIELD) || object.has(UNREADABLE_FIELD)) {
            readFacts(object);
        }
    }

    private void readFacts(JsonNode list) {
        try {
            Field facts = Field.strict(list);
            Optional.ofNullable(facts.get(TIME_FIELD).time()).ifPresent(cluster::at);
            Optional.ofNullable(KubernetesVersion.parse(facts.get(VERSION_FIELD).text()))
                    .ifPresent(cluster::servedBy);
            if (facts.get(APIS_FIELD).isPresent()) {
                cluster.serves(new ServedApis(facts.get(APIS_FIELD).words(), true));
            }
            Field read = facts.get(READ_FIELD);
            for (WatchedKind watched : cluster.kinds.all()) {
                Field reason = facts.get(UNREADABLE_FIELD).get(WatchedKinds.distinctTitle(watched.kind()));
                // A snapshot with neither a time nor a list of kinds predates device support.
                boolean isLeftOut = read.isPresent()
                        ? !read.words().contains(watched.name())
                        : list.has(FORMAT_FIELD) && !list.has(TIME_FIELD) && DeviceIndex.KINDS.contains(watched.kind());
                if (reason.isPresent() || isLeftOut) {
                    cluster.unreadable(watched.kind(), reason.word("the snapshot was taken without them"));
                }
            }
        } catch (InvalidFieldException e) {
            throw new InputException(file + ": " + e.getMessage());
        }
    }

    private void checkFormat(JsonNode list) {
        JsonNode format = list.get(FORMAT_FIELD);
        if (format != null && format.asInt() != FORMAT) {
            throw new InputException(
                    file + " has snapshot format " + Json.text(format) + ", and this schedlint reads format " + FORMAT
                            + ": upgrade schedlint, or take the snapshot again with this version");
        }
    }

    /** What a ConfigMap is depends on its name, so it is read whole. */
    private static boolean isConfigMap(JsonNode object) {
        return object.path("kind").asText().equals(Kind.CONFIG_MAP.title())
                && object.path("apiVersion").asText().equals("v1");
    }

    private @Nullable WatchedKind kindOf(JsonNode object) {
        ObjectKey named = new ObjectKey(
                Kueue.CONFIGURATION,
                object.at("/metadata/namespace").asText(),
                object.at("/metadata/name").asText());
        if (isConfigMap(object) && KueueObjects.CONFIGURATION.matters(named, cluster.settings)) {
            cluster.configNames.add(object);
            return KueueObjects.CONFIGURATION;
        }
        return cluster.kinds.find(
                object.path("apiVersion").asText(), object.path("kind").asText());
    }
}
