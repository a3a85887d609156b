package io.schedlint.kube.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfig;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.document.json.TruncatingParser;
import io.schedlint.kube.access.Access;
import io.schedlint.kube.access.Credential;
import io.schedlint.kube.access.Login;
import io.schedlint.model.KubernetesVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.Path;
import java.security.cert.CertPathBuilderException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The connection to one API server, which opens on the first call. Every call goes through here, as JSON. A failure is
 * an {@link IOException} with a message for the user. A write returns false if another writer came first.
 */
public final class Connection implements AutoCloseable {
    private static final Duration SHORT_CALL = Duration.ofSeconds(10);
    private static final int MOST_TRIES = 10;
    static final String JSON = "application/json";

    private final KubernetesClient client;
    private final Access access;
    private HttpClient http;
    private List<X509Certificate> shown;

    private Connection(KubernetesClient client) {
        this.client = client;
        access = Kubeconfig.accessOf(client.getConfiguration());
        http = client.getHttpClient();
        shown = access.login().latest().chain();
    }

    /**
     * Opens a connection for the commands that do not start Quarkus. The server uses {@link QuarkusClient}.
     *
     * @throws ClusterAccessException if {@link Kubeconfig#load} finds no cluster, or one that cannot be used
     */
    public static Connection open(@Nullable Path kubeconfig, @Nullable String context) {
        return open(Kubeconfig.load(kubeconfig, context));
    }

    static Connection open(Kubeconfig found) {
        return over(() -> new KubernetesClientBuilder()
                .withConfig(found.clientConfig())
                .withHttpClientFactory(new JdkTransport())
                .build());
    }

    static Connection over(Supplier<KubernetesClient> client) {
        try {
            return new Connection(client.get());
        } catch (RuntimeException e) {
            throw new ClusterAccessException(describe(e));
        }
    }

    /** The context's namespace, or the pod's. */
    public String namespace() {
        return access.namespace();
    }

    /** The API server's version; null if it refuses to report it. */
    @Nullable
    public KubernetesVersion version() throws IOException {
        try {
            return KubernetesVersion.parse(get("/version").path("gitVersion").asText());
        } catch (ApiException e) {
            return null;
        }
    }

    /** Null if there is no such object or kind. */
    public @Nullable ObjectNode find(String path) throws IOException {
        try {
            if (get(path) instanceof ObjectNode object) {
                return object;
            }
            throw new IOException("the answer is not a Kubernetes object");
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return null;
            }
            throw e;
        }
    }

    /** Asks for the object's metadata alone, so that a Secret's data never leaves the server. */
    public boolean exists(String path) throws IOException {
        try {
            get(path, JSON + ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1");
            return true;
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return false;
            }
            throw e;
        }
    }

    /** Streams an unpaginated list, so that it is never all in memory. Returns false if there is no such kind. */
    public boolean forEachItem(String path, Consumer<JsonNode> reader) throws IOException {
        try (InputStream body = stream(path, JSON, SHORT_CALL);
                JsonParser list = Json.STORED.createParser(body)) {
            list.nextToken();
            for (String field = list.nextFieldName(); field != null; field = list.nextFieldName()) {
                if (list.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
                    while (list.nextToken() == JsonToken.START_OBJECT) {
                        reader.accept(Json.read(new TruncatingParser(list)));
                    }
                }
                list.skipChildren();
            }
            return true;
        } catch (JsonProcessingException e) {
            throw new IOException("the answer is not a Kubernetes list");
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return false;
            }
            throw e;
        }
    }

    public boolean create(String collection, JsonNode object) throws IOException {
        return write("POST", collection, JSON, object);
    }

    public boolean replace(String path, JsonNode object) throws IOException {
        return write("PUT", path, JSON, object);
    }

    public boolean patch(String path, JsonNode strategicMerge) throws IOException {
        return write("PATCH", path, "application/strategic-merge-patch+json", strategicMerge);
    }

    /**
     * Creates the object by server-side apply, which RBAC can limit to one name, unlike a POST. Falls back to a POST if
     * the apply is forbidden.
     */
    public boolean createByName(String path, JsonNode object) throws IOException {
        try {
            return write("PATCH", path + "?fieldManager=schedlint", "application/apply-patch+yaml", object);
        } catch (ApiException e) {
            if (e.isForbidden()) {
                return create(path.substring(0, path.lastIndexOf('/')), object);
            }
            throw e;
        }
    }

    public boolean delete(String path) throws IOException {
        // Without a body the client would send a GET.
        return write("DELETE", path, JSON, Json.NODES.objectNode());
    }

    private boolean write(String method, String path, String type, JsonNode body) throws IOException {
        try (InputStream answer = send(request(path, JSON).method(method, type, Json.text(body)), SHORT_CALL)) {
            // If the response is left unread, the connection cannot be reused.
            answer.transferTo(OutputStream.nullOutputStream());
            return true;
        } catch (ApiException e) {
            if (e.isConflict()) {
                return false;
            }
            throw e;
        }
    }

    /** The lock in the configuration must make its calls through this connection. */
    public LeaderElector elector(LeaderElectionConfig election) {
        return client.leaderElector().withConfig(election).build();
    }

    public JsonNode post(String path, JsonNode object, Duration timeout) throws IOException {
        try (InputStream body = send(request(path, JSON).method("POST", JSON, Json.text(object)), timeout)) {
            return readJson(body);
        }
    }

    public JsonNode get(String path) throws IOException {
        return get(path, JSON);
    }

    /** @param accepted the Accept header, by which the server chooses the form of its answer */
    public JsonNode get(String path, String accepted) throws IOException {
        try (InputStream body = stream(path, accepted, SHORT_CALL)) {
            return readJson(body);
        }
    }

    /** @param timeout how long the server may stay silent, before the body and within it */
    ResponseStream stream(String path, String accepted, Duration timeout) throws IOException {
        return send(request(path, accepted), timeout);
    }

    private HttpRequest.Builder request(String path, String accepted) {
        return client.getHttpClient()
                .newHttpRequestBuilder()
                .uri(access.server() + path)
                .header("Accept", accepted)
                .header("User-Agent", "schedlint");
    }

    /** Retries after the delay that the server asks for, as kubectl does. */
    private ResponseStream send(HttpRequest.Builder request, Duration timeout) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                return sendSigned(request, timeout);
            } catch (ApiException e) {
                Duration pause = e.pause(Instant.now());
                if (pause == null || tries == MOST_TRIES) {
                    throw e;
                }
                DaemonThreads.pause(pause);
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException("interrupted");
                }
            }
        }
    }

    /** Renews the credential after a 401, because it may be revoked or replaced before it expires. */
    private ResponseStream sendSigned(HttpRequest.Builder request, Duration timeout) throws IOException {
        Login login = access.login();
        Credential credential = login.current();
        try {
            return sendOnce(request, credential, timeout);
        } catch (ApiException e) {
            if (e.isUnauthorized() && login.renew(credential)) {
                return sendOnce(request, login.latest(), timeout);
            }
            throw e;
        }
    }

    private ResponseStream sendOnce(HttpRequest.Builder request, Credential credential, Duration timeout)
            throws IOException {
        StandardHttpRequest.Builder signed = ((StandardHttpRequest) request.build()).newBuilder();
        access.headers(credential).forEach(header -> signed.header(header.getKey(), header.getValue()));
        ResponseStream body = new ResponseStream(timeout);
        HttpResponse<?> response = body.open(
                http(),
                signed.timeout(timeout.toMillis(), TimeUnit.MILLISECONDS).build());
        if (response.isSuccessful()) {
            return body;
        }
        try (body) {
            throw new ApiException(response.code(), readJson(body), response.header("Retry-After"));
        }
    }

    /** A new client certificate needs a new client, because open connections would keep using the old certificate. */
    private synchronized HttpClient http() throws IOException {
        List<X509Certificate> chain = access.login().latest().chain();
        if (!chain.equals(shown)) {
            try {
                http = new JdkTransport().newBuilder(client.getConfiguration()).build();
            } catch (InputException e) {
                throw new IOException(e.getMessage());
            }
            shown = chain;
        }
        return http;
    }

    /** A proxy in between may answer in HTML. */
    private static JsonNode readJson(InputStream body) throws IOException {
        try {
            return Json.read(body.readAllBytes());
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    /** Whether a retry may succeed: the server was unreachable, throttling or failing. */
    public static boolean isTemporary(IOException failure) {
        return !(failure instanceof ApiException refusal) || refusal.isTemporary();
    }

    /** Describes a failed call for the user. */
    public String explain(IOException failure) {
        if (failure instanceof ApiException refusal && refusal.isUnauthorized()) {
            return "the cluster at " + access.route() + " does not accept the credentials: log in again";
        }
        return "cannot read the cluster at " + access.route() + ": " + failure.getMessage();
    }

    /** The first line of the innermost message. The JDK's client has no message for its most common failures. */
    static String describe(Throwable failure) {
        String text = failure.getClass().getSimpleName();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException) {
                text = "no such host";
            } else if (cause instanceof CertPathBuilderException) {
                text = "its certificate is not signed by a trusted CA: check certificate-authority in the kubeconfig";
            } else if (cause.getMessage() != null) {
                text = cause.getMessage().lines().findFirst().orElse(text);
            } else if (cause instanceof ConnectException) {
                text = "connection refused";
            }
        }
        return text;
    }

    @Override
    public synchronized void close() {
        http.close();
        client.close();
    }
}
