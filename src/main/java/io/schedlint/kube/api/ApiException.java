package io.schedlint.kube.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** The API server answered, and refused. */
public final class ApiException extends IOException {
    private static final long serialVersionUID = 1L;

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    private final int status;
    private final String continueToken;
    private final @Nullable String retryAfter;

    /**
     * @param body a Status, or a missing node
     * @param retryAfter the header of that name
     */
    ApiException(int status, JsonNode body, @Nullable String retryAfter) {
        super(body.path("message").asText("refused") + " (HTTP " + status + ")");
        this.status = status;
        this.retryAfter = retryAfter;
        this.continueToken = body.path("metadata").path("continue").asText("");
    }

    public static ApiException gone() {
        return new ApiException(410, Json.NODES.missingNode(), null);
    }

    /** For people who apply workloads: the whole message names accounts and addresses, and is for the log. */
    public static String brief(IOException failure) {
        return failure instanceof ApiException refusal ? "HTTP " + refusal.status : "no usable answer";
    }

    public boolean isUnauthorized() {
        return status == 401;
    }

    public boolean isUnprocessable() {
        return status == 422;
    }

    public boolean isForbidden() {
        return status == 403;
    }

    public boolean isNotFound() {
        return status == 404;
    }

    public boolean isConflict() {
        return status == 409;
    }

    /** The resource version or continue token has expired. */
    public boolean isGone() {
        return status == 410;
    }

    public boolean isThrottled() {
        return status == 429;
    }

    /** The server is busy or failing, and has nothing against the request. */
    boolean mayPass() {
        return isThrottled() || status >= 500;
    }

    /** How long to wait before the same request; null if the server invites none, or none soon enough to wait for. */
    @Nullable
    Duration pause(Instant now) {
        if (retryAfter == null || !mayPass()) {
            return isThrottled() ? Duration.ofSeconds(1) : null;
        }
        Duration pause;
        try {
            pause = retryAfter.matches("\\d{1,18}")
                    ? Duration.ofSeconds(Long.parseLong(retryAfter))
                    : Duration.between(now, DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter, Instant::from));
        } catch (DateTimeParseException e) {
            pause = Duration.ofSeconds(1);
        }
        return pause.compareTo(LONGEST_WAIT) > 0 ? null : pause.isNegative() ? Duration.ZERO : pause;
    }

    /** With an expired list, the token that goes on from the same place in newer data; else empty. */
    public String continueToken() {
        return continueToken;
    }
}
