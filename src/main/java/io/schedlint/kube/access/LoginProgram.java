package io.schedlint.kube.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs a kubeconfig's {@code exec} credential plugin as client-go does. The plugin inherits standard error. */
final class LoginProgram {
    private static final String GROUP = "client.authentication.k8s.io";
    private static final int MOST_BYTES = 1 << 20;

    private final KubeconfigEntry exec;
    private final KubeconfigEntry cluster;
    private final String version;
    private final String title;

    private LoginProgram(Context context) {
        exec = new KubeconfigEntry(context.user().get("exec"), context.user().file());
        cluster = context.cluster();
        version = exec.get("apiVersion").required().oneOf(GROUP + "/v1", GROUP + "/v1beta1");
        title = "the kubeconfig's login program "
                + exec.get("command").required().text();
    }

    static Credential run(Context context) {
        LoginProgram program = new LoginProgram(context);
        try {
            return program.credential(program.output());
        } catch (IOException | IllegalArgumentException e) {
            // The cause has the operating system's message without the command line.
            String reason = Objects.requireNonNullElse(e.getCause(), e).getMessage();
            String hint = program.exec.text("installHint").strip().replaceAll("\\s+", " ");
            throw new InputException("cannot run " + program.title + ": "
                    + String.valueOf(reason).replaceFirst("^error=\\d+, ", "") + (hint.isEmpty() ? "" : ". " + hint));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InputException(program.title + " was interrupted");
        }
    }

    private String output() throws IOException, InterruptedException {
        String command = exec.text("command");
        List<String> words = new ArrayList<>(exec.get("args").list(Field::text));
        words.add(0, command.contains("/") ? String.valueOf(exec.path("command")) : command);
        boolean interactive = isInteractive();
        ProcessBuilder builder = new ProcessBuilder(words)
                .redirectError(Redirect.INHERIT)
                .redirectInput(interactive ? Redirect.INHERIT : Redirect.PIPE);
        for (Field variable : exec.get("env").elements()) {
            builder.environment()
                    .put(variable.get("name").text(), variable.get("value").text());
        }
        builder.environment().put("KUBERNETES_EXEC_INFO", Json.text(request(interactive)));
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            byte[] output = process.getInputStream().readNBytes(MOST_BYTES);
            process.getInputStream().close();
            if (process.waitFor() != 0) {
                throw new InputException(title + " failed with exit status " + process.exitValue());
            }
            return Documents.decode(output);
        } finally {
            process.destroy();
        }
    }

    private boolean isInteractive() throws IOException, InterruptedException {
        String mode = exec.get("interactiveMode").oneOf("IfAvailable", "Never", "Always");
        // System.console() would also want standard output, which `schedlint snapshot` sends to a file.
        ProcessBuilder probe = new ProcessBuilder("/bin/sh", "-c", "test -t 0").redirectInput(Redirect.INHERIT);
        boolean terminal = !mode.equals("Never") && probe.start().waitFor() == 0;
        if (mode.equals("Always") && !terminal) {
            throw new InputException(title + " has interactiveMode: Always, but standard input is not a terminal");
        }
        return terminal;
    }

    private JsonNode request(boolean interactive) {
        ObjectNode request =
                Json.NODES.objectNode().put("kind", "ExecCredential").put("apiVersion", version);
        ObjectNode spec = request.putObject("spec").put("interactive", interactive);
        if (exec.get("provideClusterInfo").flag()) {
            describeCluster(spec.putObject("cluster"));
        }
        return request;
    }

    private void describeCluster(ObjectNode info) {
        for (String key :
                List.of("server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url", "disable-compression")) {
            if (cluster.get(key).isPresent()) {
                info.set(key, cluster.get(key).node());
            }
        }
        String authority = cluster.content("certificate-authority");
        if (!authority.isEmpty()) {
            info.put("certificate-authority-data", KubeconfigEntry.base64(authority));
        }
        for (Field extension : cluster.get("extensions").elements()) {
            if (extension.get("name").text().equals(GROUP + "/exec")) {
                info.set("config", extension.get("extension").node());
            }
        }
    }

    /** No message quotes the output, which may hold a secret. */
    private Credential credential(String output) {
        InputException misprinted = new InputException(title + " did not print an ExecCredential of " + version);
        JsonNode printed;
        try {
            printed = Documents.single(output, "").value();
        } catch (InputException e) {
            throw misprinted;
        }
        if (!printed.path("apiVersion").asText().equals(version)) {
            throw misprinted;
        }
        Field status = Field.lenient(printed.path("status"), fault -> {
            throw misprinted;
        });
        String authorization = Credential.bearer(status.get("token").text());
        String certificate = status.get("clientCertificateData").text();
        if (authorization.isEmpty() && certificate.isEmpty()) {
            throw new InputException(title + " printed neither a token nor a certificate");
        }
        return Credential.of(
                authorization,
                certificate,
                status.get("clientKeyData").text(),
                Objects.requireNonNullElse(status.get("expirationTimestamp").time(), Instant.MAX));
    }
}
