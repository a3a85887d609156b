package io.schedlint.kube.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.document.json.Json;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.settings.ClusterSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists (in pages) and watches the objects of one kind that the cluster view needs. Responses are streamed. */
public final class ApiCollection {
    private static final int FIRST_PAGE = 500;
    /** etcd counts all remaining objects for each page, so small pages make a large list cost quadratic time. */
    private static final int LATER_PAGE = 5000;

    /** The namespace to try if RBAC forbids listing in all namespaces. */
    private static final String USUAL_NAMESPACE = "kube-system";

    private static final int CHECKPOINT_OBJECTS = 200;
    private static final String METADATA_ONLY =
            "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," + Connection.JSON;
    private static final FieldAllowList IDENTITY = FieldAllowList.of("metadata{name namespace resourceVersion}");

    /** Reads the object at the parser's opening brace, and leaves the parser on its closing brace. */
    public interface ItemReader {
        void read(JsonParser parser) throws IOException;
    }

    /** @param next the token of the following page; empty after the last */
    public record Page(String resourceVersion, String next) {}

    private final Connection connection;
    /** The URL path of the API group and version. */
    private final String root;

    /** Empty for all namespaces. */
    private final String namespace;

    private final WatchedKind kind;
    private final String selector;

    private ApiCollection(Connection connection, String root, String namespace, WatchedKind kind, String selector) {
        this.connection = connection;
        this.root = root;
        this.namespace = namespace;
        this.kind = kind;
        this.selector = selector;
    }

    /** @param version as {@link Discovery} gives it */
    public static ApiCollection of(Connection connection, WatchedKind kind, String version, ClusterSettings settings)
            throws IOException {
        ObjectKey only = kind.onlyObject(settings);
        if (only == null) {
            return in("", connection, kind, version, kind.fieldSelector());
        }
        ApiCollection wanted = named(connection, kind, version, only.namespace(), only.name());
        return only.namespace().isEmpty() && wanted.isForbidden()
                ? named(connection, kind, version, USUAL_NAMESPACE, only.name())
                : wanted;
    }

    public static ApiCollection named(
            Connection connection, WatchedKind kind, String version, String namespace, String name) {
        return in(namespace, connection, kind, version, "metadata.name=" + name);
    }

    private static ApiCollection in(
            String namespace, Connection connection, WatchedKind kind, String version, String selector) {
        String root = (kind.servedKind().group().isEmpty() ? "/api/" : "/apis/") + kind.apiVersion(version);
        return new ApiCollection(connection, root, namespace, kind, selector);
    }

    /** The same collection, limited to one namespace. */
    public ApiCollection in(String only) {
        return new ApiCollection(connection, root, only, kind, selector);
    }

    private String address() {
        return root + (namespace.isEmpty() ? "" : "/namespaces/" + encode(namespace)) + "/" + kind.plural()
                + "?fieldSelector=" + encode(selector);
    }

    @Nullable
    public JsonNode first() throws IOException {
        return connection.get(address() + "&limit=1").path("items").get(0);
    }

    private boolean isForbidden() throws IOException {
        try {
            first();
            return false;
        } catch (ApiException e) {
            return e.isForbidden();
        }
    }

    /** @param token empty for the first page */
    public Page page(String token, Duration timeout, ItemReader reader) throws IOException {
        String path =
                address() + "&limit=" + (token.isEmpty() ? FIRST_PAGE : LATER_PAGE) + "&continue=" + encode(token);
        return list(path, Connection.JSON, timeout, reader);
    }

    /**
     * Makes one consistent read: of the objects' metadata if that is small, otherwise only of etcd's resource version.
     *
     * @param hasLargeObjects their metadata can be megabytes, too slow to read while a denial waits to be confirmed
     */
    public Checkpoint checkpoint(int knownObjects, boolean hasLargeObjects, Duration timeout) throws IOException {
        if (hasLargeObjects || knownObjects > CHECKPOINT_OBJECTS) {
            return new Checkpoint(storeVersion(timeout), 0, null);
        }
        String path = address() + "&limit=" + CHECKPOINT_OBJECTS;
        List<JsonNode> items = new ArrayList<>();
        Page page = list(
                path,
                METADATA_ONLY,
                timeout,
                parser -> items.add(IDENTITY.read(parser).path("metadata")));
        Set<ObjectKey> objects = new HashSet<>();
        long newest = 0;
        for (JsonNode item : items) {
            objects.add(new ObjectKey(
                    kind.kind(),
                    item.path("namespace").asText(""),
                    item.path("name").asText("")));
            newest = Math.max(
                    newest, Checkpoint.number(item.path("resourceVersion").asText("")));
        }
        return new Checkpoint(
                Checkpoint.number(page.resourceVersion()), newest, page.next().isEmpty() ? objects : null);
    }

    /** Gets etcd's resource version by listing one name. With only a limit, the server would scan every object. */
    public long storeVersion(Duration timeout) throws IOException {
        String scope = kind.isNamespaced() && namespace.isEmpty() ? "default" : namespace;
        // A role may be limited to the one name that the selector has.
        String path = new ApiCollection(
                        connection,
                        root,
                        scope,
                        kind,
                        selector.startsWith("metadata.name=") ? selector : "metadata.name=schedlint")
                .address();
        return Checkpoint.number(
                list(path, METADATA_ONLY, timeout, JsonParser::skipChildren).resourceVersion());
    }

    private Page list(String path, String accepted, Duration timeout, ItemReader reader) throws IOException {
        try (InputStream body = connection.stream(path, accepted, timeout);
                JsonParser parser = Json.STORED.createParser(body)) {
            JsonNode metadata = null;
            parser.nextToken();
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                JsonToken value = parser.nextToken();
                if (field.equals("metadata")) {
                    metadata = Json.read(parser);
                } else if (field.equals("items") && value == JsonToken.START_ARRAY) {
                    while (parser.nextToken() == JsonToken.START_OBJECT) {
                        reader.read(parser);
                    }
                } else {
                    parser.skipChildren();
                }
            }
            // If the response is left unread, the connection cannot be reused.
            body.transferTo(OutputStream.nullOutputStream());
            if (metadata == null) {
                throw new IOException("its answer is not a Kubernetes list");
            }
            return new Page(
                    metadata.path("resourceVersion").asText(""),
                    metadata.path("continue").asText(""));
        } catch (JsonProcessingException e) {
            throw new IOException("its answer is cut off or not JSON");
        }
    }

    /** The stream of events, once the server has accepted the watch. It ends the watch after {@code length}. */
    public ResponseStream watch(String resourceVersion, Duration length, Duration timeout) throws IOException {
        String query = "&watch=true&allowWatchBookmarks=true&timeoutSeconds=" + length.toSeconds() + "&resourceVersion="
                + encode(resourceVersion);
        return connection.stream(address() + query, Connection.JSON, timeout);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
