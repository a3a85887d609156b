package io.schedlint.kube.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** The API server answered with an error status. */
public final class ApiException extends IOException {
    private static final long serialVersionUID = 1L;

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    private final int status;
    private final String continueToken;
    private final @Nullable String retryAfter;

    /**
     * @param body a Status, or a missing node
     * @param retryAfter the Retry-After header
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

    /** A short form for people who apply workloads. The full message names accounts and addresses, so it is logged. */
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

    /** Whether the error is temporary: the server is throttling or failing, and the request itself is not at fault. */
    boolean isTemporary() {
        return isThrottled() || status >= 500;
    }

    /** How long to wait before a retry; null if the server does not ask for one, or asks for too long a wait. */
    @Nullable
    Duration pause(Instant now) {
        if (retryAfter == null || !isTemporary()) {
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

    /** If a list has expired, the token that continues it from the same place in newer data; otherwise empty. */
    public String continueToken() {
        return continueToken;
    }
}
