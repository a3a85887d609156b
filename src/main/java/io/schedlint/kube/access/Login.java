package io.schedlint.kube.access;

import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import io.schedlint.document.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** Keeps the credential current. One thread fetches it while the others wait, so the user is prompted only once. */
public final class Login {
    /** Token and certificate files are rotated by others, as the kubelet does with a pod's token. */
    private static final Duration REREAD = Duration.ofMinutes(1);

    private final Context context;
    private Credential credential;

    Login(Context context) {
        this.context = context;
        credential = fetch();
    }

    /** The last one fetched, even if it has expired. */
    public synchronized Credential latest() {
        return credential;
    }

    public synchronized Credential current() throws IOException {
        return credential.expiry().isAfter(Instant.now()) ? credential : fetchAgain();
    }

    /** Renews a credential that the server refused, and returns whether the new one is different. */
    public synchronized boolean renew(Credential refused) throws IOException {
        Credential next = credential.equals(refused) ? fetchAgain() : credential;
        return !next.authorization().equals(refused.authorization())
                || !next.chain().equals(refused.chain());
    }

    private Credential fetchAgain() throws IOException {
        try {
            credential = fetch();
            return credential;
        } catch (InputException e) {
            throw new IOException(e.getMessage());
        }
    }

    private Credential fetch() {
        KubeconfigEntry user = context.user();
        String authorization = authorization(user);
        String certificate = user.content("client-certificate");
        // As in kubectl, the exec plugin is not run if the kubeconfig has a static credential.
        if (authorization.isEmpty() && certificate.isEmpty() && user.get("exec").isPresent()) {
            return LoginProgram.run(context);
        }
        return Credential.of(
                authorization,
                certificate,
                user.content("client-key"),
                Instant.now().plus(REREAD));
    }

    private String authorization(KubeconfigEntry user) {
        Path tokenFile = user.path("tokenFile");
        String token = user.text("token");
        if (tokenFile != null && (token.isEmpty() || tokenFile.toFile().canRead())) {
            return Credential.bearer(KubeconfigEntry.read("token", tokenFile));
        }
        if (!token.isEmpty()) {
            return Credential.bearer(token);
        }
        if (user.get("auth-provider").isPresent()) {
            return Credential.bearer(AuthProvider.token(context));
        }
        return user.text("username").isEmpty()
                ? ""
                : HttpClientUtils.basicCredentials(user.text("username"), user.text("password"));
    }
}
