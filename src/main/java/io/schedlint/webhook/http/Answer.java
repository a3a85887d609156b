package io.schedlint.webhook.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.webhook.review.Reply;
import java.nio.charset.StandardCharsets;

/** What goes back over HTTP: a reply, or a 4xx with the reason in a Kubernetes Status. */
record Answer(int status, byte[] json) {
    static Answer of(Reply reply) {
        return new Answer(200, reply.toJson());
    }

    static Answer refusal(int status, String reason) {
        ObjectNode body = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", "v1")
                .put("kind", "Status")
                .put("status", "Failure")
                .put("code", status)
                .put("message", reason);
        return new Answer(status, body.toString().getBytes(StandardCharsets.UTF_8));
    }
}
