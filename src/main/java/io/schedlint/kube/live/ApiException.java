package io.schedlint.kube.live;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.json.Json;
import java.io.IOException;

/** The API server answered, and refused. */
final class ApiException extends IOException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String continueToken;

    /** @param body a Status, or a missing node */
    ApiException(int status, JsonNode body) {
        super(body.path("message").asText("refused") + " (HTTP " + status + ")");
        this.status = status;
        this.continueToken = body.path("metadata").path("continue").asText("");
    }

    static ApiException gone() {
        return new ApiException(410, Json.NODES.missingNode());
    }

    /** For people who apply workloads: the whole message names accounts and addresses, and is for the log. */
    static String brief(IOException failure) {
        return failure instanceof ApiException refusal ? "HTTP " + refusal.status : "no usable answer";
    }

    boolean isUnauthorized() {
        return status == 401;
    }

    boolean isForbidden() {
        return status == 403;
    }

    boolean isNotFound() {
        return status == 404;
    }

    boolean isConflict() {
        return status == 409;
    }

    /** The resource version or continue token has expired. */
    boolean isGone() {
        return status == 410;
    }

    boolean isThrottled() {
        return status == 429;
    }

    /** With an expired list, the token that goes on from the same place in newer data; else empty. */
    String continueToken() {
        return continueToken;
    }
}
