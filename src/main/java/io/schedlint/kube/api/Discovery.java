package io.schedlint.kube.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Json;
import io.schedlint.kube.read.WatchedKind;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Finds which custom kinds are installed. Responses are shared, so all absent kinds together cost one call. It uses the
 * discovery API, which anyone may read: a list of an absent kind would be forbidden rather than not found.
 */
public final class Discovery {
    public interface Source {
        JsonNode get(String path) throws IOException;
    }

    /** A document, or why there is none. The times are {@link System#nanoTime}s. */
    private record Answer(
            long asked,
            long came,
            JsonNode document,
            @Nullable IOException failure) {}

    private final Source source;
    private final Map<String, AtomicReference<@Nullable Answer>> answers = new ConcurrentHashMap<>();

    public Discovery(Source source) {
        this.source = source;
    }

    /**
     * The version to list a kind in; null if it is not installed.
     *
     * @param moment a past {@link System#nanoTime}; responses to earlier requests are not reused
     */
    @Nullable
    public String version(WatchedKind kind, long moment) throws IOException {
        WatchedKind configured = kind.configures();
        if (configured != null) {
            return version(configured, moment) == null ? null : kind.versions().get(0);
        }
        if (kind.presence() != WatchedKind.Presence.CUSTOM) {
            return kind.versions().get(0);
        }
        List<String> served = get("/apis", moment).path("groups").findValuesAsText("groupVersion");
        String group = kind.apiVersion("");
        List<String> any = served.stream()
                .filter(name -> name.startsWith(group))
                .map(name -> name.substring(group.length()))
                .toList();
        for (String version : kind.versions().isEmpty() ? any : kind.versions()) {
            String name = kind.apiVersion(version);
            if (served.contains(name)
                    && get("/apis/" + name, moment)
                            .path("resources")
                            .findValuesAsText("name")
                            .contains(kind.plural())) {
                return version;
            }
        }
        return null;
    }

    private JsonNode get(String path, long moment) throws IOException {
        long now = System.nanoTime();
        AtomicReference<@Nullable Answer> slot = answers.computeIfAbsent(path, unused -> new AtomicReference<>());
        synchronized (slot) {
            Answer answer = slot.get();
            // A failure is shared only with the callers that were already waiting for that response.
            if (answer == null || (answer.failure() == null ? answer.asked() - moment : answer.came() - now) <= 0) {
                answer = ask(path);
                slot.set(answer);
            }
            IOException failure = answer.failure();
            if (failure != null) {
                throw failure;
            }
            return answer.document();
        }
    }

    private Answer ask(String path) {
        long asked = System.nanoTime();
        try {
            JsonNode document = source.get(path);
            return new Answer(asked, System.nanoTime(), document, null);
        } catch (IOException e) {
            boolean isAbsent = e instanceof ApiException refusal && refusal.isNotFound();
            return new Answer(asked, System.nanoTime(), Json.NODES.missingNode(), isAbsent ? null : e);
        }
    }
}
