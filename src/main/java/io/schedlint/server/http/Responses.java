package io.schedlint.server.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.webhook.Reply;
import jakarta.ws.rs.core.MediaType;
import java.nio.charset.StandardCharsets;
import org.jboss.resteasy.reactive.RestResponse;

/** Builds the endpoint's HTTP responses. */
final class Responses {
    private Responses() {}

    static RestResponse<byte[]> of(Reply reply) {
        return json(200, reply.toJson());
    }

    /** The body is a Kubernetes Status that gives the reason. */
    static RestResponse<byte[]> refusal(int status, String reason) {
        ObjectNode body = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", "v1")
                .put("kind", "Status")
                .put("status", "Failure")
                .put("code", status)
                .put("message", reason);
        return json(status, body.toString().getBytes(StandardCharsets.UTF_8));
    }

    private static RestResponse<byte[]> json(int status, byte[] body) {
        return RestResponse.ResponseBuilder.<byte[]>create(status)
                .entity(body)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .build();
    }
}
