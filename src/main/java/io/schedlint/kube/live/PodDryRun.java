package io.schedlint.kube.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.api.ApiException;
import io.schedlint.kube.api.Connection;
import io.schedlint.model.workload.DryRunResult;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.regex.Pattern;

/** Creates a pod in a server-side dry run, which runs admission and stores nothing. */
public final class PodDryRun {
    /** A webhook may take 30 seconds to time out. */
    private static final Duration TIMEOUT = Duration.ofSeconds(40);

    /** The pod's name is made up, so it is removed from the quoted message. */
    private static final Pattern FRAME = Pattern.compile(
            "^(pods \"[^\"]*\" is forbidden: |Pod \"[^\"]*\" is invalid: |Internal error occurred: )| \\(HTTP \\d+\\)$");

    /** These errors mean that the dry run was not possible, and say nothing about the pod. */
    private static final Pattern NO_ANSWER =
            Pattern.compile("^pods is forbidden: User |^admission webhook \"[^\"]*\" does not support dry run");

    /** The server looked at the pod, and refused it. */
    public static final class Refusal extends Exception {
        private static final long serialVersionUID = 1L;

        private final DryRunResult.Ground ground;

        private Refusal(DryRunResult.Ground ground, String message) {
            super(message);
            this.ground = ground;
        }

        public DryRunResult.Refused answer() {
            return new DryRunResult.Refused(ground, String.valueOf(getMessage()));
        }
    }

    private PodDryRun() {}

    /**
     * @return the pod as it would be stored
     * @throws IOException if the server could not be asked, as without the right to create pods
     */
    public static ObjectNode send(Connection connection, String namespace, JsonNode pod) throws IOException, Refusal {
        String path = "/api/v1/namespaces/" + URLEncoder.encode(namespace, StandardCharsets.UTF_8)
                + "/pods?dryRun=All&fieldValidation=Ignore";
        try {
            if (connection.post(path, pod, TIMEOUT) instanceof ObjectNode admitted && admitted.has("spec")) {
                return admitted;
            }
            throw new IOException("the answer is not a pod");
        } catch (ApiException e) {
            String message = String.valueOf(e.getMessage());
            if (e.isUnauthorized()
                    || e.isThrottled()
                    || e.isConflict()
                    || NO_ANSWER.matcher(message).find()) {
                throw e;
            }
            throw new Refusal(ground(e, message), FRAME.matcher(message).replaceAll(""));
        }
    }

    /** Goes by the start of the message, because a policy or a webhook chooses the status and the rest of the text. */
    private static DryRunResult.Ground ground(ApiException refusal, String message) {
        if (refusal.isForbidden() && message.matches("(?s)pods \"[^\"]*\" is forbidden: violates PodSecurity .*")) {
            return DryRunResult.Ground.POD_SECURITY;
        }
        return refusal.isUnprocessable() && message.matches("(?s)Pod \"[^\"]*\" is invalid: .*")
                ? DryRunResult.Ground.INVALID
                : DryRunResult.Ground.OTHER;
    }
}
