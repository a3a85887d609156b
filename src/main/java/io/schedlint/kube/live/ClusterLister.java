package io.schedlint.kube.live;

import com.fasterxml.jackson.core.JsonParser;
import io.schedlint.kube.api.ApiCollection;
import io.schedlint.kube.api.ApiException;
import io.schedlint.kube.api.ClusterAccessException;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.api.Discovery;
import io.schedlint.kube.api.ServedApis;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.settings.ClusterSettings;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/** Lists every kind once, for the commands that do not keep watching. */
public final class ClusterLister {
    /** The API server gives up on a list after a minute. */
    private static final Duration TIMEOUT = Duration.ofSeconds(65);

    public interface Visitor {
        /** The parser is on the object's opening brace, and must be left on its closing one. */
        void visit(WatchedKind kind, JsonParser parser) throws IOException;

        /** Called for a kind that cannot be listed. The listing goes on without it, unless this throws. */
        default void unreadable(Kind kind, String reason) {}
    }

    private ClusterLister() {}

    /**
     * Visits the kinds in {@link WatchedKinds} order, on the caller's thread. A kind whose CRD is missing is empty.
     *
     * @throws ClusterAccessException if the cluster does not answer, or does not accept the credentials
     */
    public static Listing list(Connection connection, ClusterSettings settings, Visitor visitor) {
        Map<Kind, String> unreadable = new TreeMap<>();
        KindSet kinds = KindSet.under(settings);
        Instant time = Instant.now();
        KubernetesVersion version;
        ServedApis apis;
        try {
            // Detects an unresponsive server in seconds, whereas a list would wait for a minute.
            connection.get("/api");
            version = connection.version();
            apis = ServedApis.discover(connection);
            Discovery discovery = new Discovery(connection::get);
            long start = System.nanoTime() - 1;
            for (WatchedKind kind : kinds.all()) {
                try {
                    String served = discovery.version(kind, start);
                    if (served != null) {
                        list(
                                ApiCollection.of(connection, kind, served, settings),
                                parser -> visitor.visit(kind, parser));
                    }
                } catch (ApiException e) {
                    // A custom kind also fails while its conversion webhook is down.
                    if (e.isForbidden() || kind.presence() == WatchedKind.Presence.CUSTOM) {
                        String reason = String.valueOf(e.getMessage());
                        visitor.unreadable(kind.kind(), reason);
                        unreadable.put(kind.kind(), reason);
                    } else if (!e.isNotFound()) {
                        throw e;
                    }
                }
            }
        } catch (IOException e) {
            throw new ClusterAccessException(connection.explain(e));
        }
        return new Listing(kinds, time, version, apis, unreadable);
    }

    private static void list(ApiCollection collection, ApiCollection.ItemReader reader) throws IOException {

        String token = "";
        do {
            try {
                token = collection.page(token, TIMEOUT, reader).next();
            } catch (ApiException e) {
                // Starting again would show the visitor some objects twice.
                token = e.continueToken();
                if (token.isEmpty()) {
                    throw e;
                }
            }
        } while (!token.isEmpty());
    }
}
