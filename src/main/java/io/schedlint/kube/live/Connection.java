package io.schedlint.kube.live;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfig;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.schedlint.kube.json.Json;
import io.schedlint.model.KubernetesVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The way to one API server: every call goes through here, as JSON. One that fails is an {@link IOException} whose
 * message is for the user. A write returns false if someone else wrote the object first. Opening it sends nothing yet.
 */
public final class Connection implements AutoCloseable {
    private static final Duration SHORT_CALL = Duration.ofSeconds(10);
    static final String JSON = "application/json";

    private final KubernetesClient client;
    private final String server;

    private Connection(KubernetesClient client) {
        this.client = client;
        server = client.getConfiguration().getMasterUrl().replaceFirst("/+$", "");
    }

    /**
     * For the commands that do not start Quarkus. The server's comes from {@link QuarkusClient}.
     *
     * @throws ClusterAccessException if {@link Kubeconfig#load} finds no cluster, or one that cannot be used
     */
    public static Connection open(@Nullable Path kubeconfig, @Nullable String context) {
        Kubeconfig found = Kubeconfig.load(kubeconfig, context);
        return over(() -> new KubernetesClientBuilder()
                .withConfig(found.clientConfig())
                .withHttpClientFactory(new JdkTransport())
                .build());
    }

    static Connection over(Supplier<KubernetesClient> client) {
        try {
            return new Connection(client.get());
        } catch (RuntimeException e) {
            throw new ClusterAccessException("cannot use the kubeconfig's address or credentials: " + describe(e));
        }
    }

    /** The context's namespace, or the pod's. */
    public String namespace() {
        return Objects.requireNonNullElse(client.getConfiguration().getNamespace(), "default");
    }

    /** The API server's; null if it will not say. */
    @Nullable
    KubernetesVersion version() throws IOException {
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

    public boolean create(String collection, JsonNode object) throws IOException {
        return write("POST", collection, JSON, object);
    }

    public boolean replace(String path, JsonNode object) throws IOException {
        return write("PUT", path, JSON, object);
    }

    public boolean patch(String path, JsonNode strategicMerge) throws IOException {
        return write("PATCH", path, "application/strategic-merge-patch+json", strategicMerge);
    }

    public boolean delete(String path) throws IOException {
        // Without a body the client would send a GET.
        return write("DELETE", path, JSON, Json.NODES.objectNode());
    }

    private boolean write(String method, String path, String type, JsonNode body) throws IOException {
        try (InputStream answer = send(request(path, JSON).method(method, type, Json.text(body)), SHORT_CALL)) {
            // An answer left unread would cost the connection.
            answer.transferTo(OutputStream.nullOutputStream());
            return true;
        } catch (ApiException e) {
            if (e.isConflict()) {
                return false;
            }
            throw e;
        }
    }

    /** Its lock is to make its calls through this connection. */
    public LeaderElector elector(LeaderElectionConfig election) {
        return client.leaderElector().withConfig(election).build();
    }

    JsonNode get(String path) throws IOException {
        try (InputStream body = stream(path, JSON, SHORT_CALL)) {
            return readJson(body);
        }
    }

    /** @param patience how long the server may stay silent, before the body and within it */
    ResponseStream stream(String path, String accepted, Duration patience) throws IOException {
        return send(request(path, accepted), patience);
    }

    private HttpRequest.Builder request(String path, String accepted) {
        return client.getHttpClient().newHttpRequestBuilder().uri(server + path).header("Accept", accepted);
    }

    private ResponseStream send(HttpRequest.Builder request, Duration patience) throws IOException {
        ResponseStream body = new ResponseStream(patience);
        int status = body.open(
                client.getHttpClient(),
                request.timeout(patience.toMillis(), TimeUnit.MILLISECONDS).build());
        if (status / 100 == 2) {
            return body;
        }
        try (body) {
            throw new ApiException(status, readJson(body));
        }
    }

    /** A proxy in between may answer in HTML. */
    private static JsonNode readJson(InputStream body) throws IOException {
        try {
            return Json.read(body.readAllBytes());
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    /** A failed call, for the user. */
    String explain(IOException failure) {
        if (failure instanceof ApiException refusal && refusal.isUnauthorized()) {
            return "the cluster at " + server
                    + " does not accept the credentials: log in again, and check that any login program that the kubeconfig names is installed";
        }
        return "cannot read the cluster at " + server + ": " + failure.getMessage();
    }

    /** The first line of the innermost message. The JDK's client gives its commonest failures none. */
    static String describe(Throwable failure) {
        String text = failure.getClass().getSimpleName();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException) {
                text = "no such host";
            } else if (cause.getMessage() != null) {
                text = cause.getMessage().lines().findFirst().orElse(text);
            } else if (cause instanceof ConnectException) {
                text = "connection refused";
            }
        }
        return text;
    }

    @Override
    public void close() {
        client.close();
    }
}
