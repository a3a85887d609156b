package io.schedlint.kube.access;

import io.schedlint.document.InputException;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How to reach and log in to one cluster. Each setting that kubectl uses is either applied or named in an error. */
public final class Access {
    private final Context context;
    private final URI server;
    private final @Nullable HttpProxy proxy;
    private final List<Map.Entry<String, String>> impersonation;
    private final Login login;

    private Access(Context context, Map<String, String> environment) {
        this.context = context;
        server = server(context.cluster());
        proxy = HttpProxy.choose(server, context.cluster().text("proxy-url"), environment);
        impersonation = Impersonation.headers(context.user());
        login = new Login(context);
    }

    /**
     * Finds the cluster and runs its exec credential plugin, if it has one.
     *
     * @param account the folder of a pod's service account, which is used if there is no kubeconfig
     * @throws InputException if no cluster is configured, or its settings cannot be used
     */
    public static Access find(
            @Nullable Path file, @Nullable String context, Map<String, String> environment, Path account) {
        KubeconfigFiles files = new KubeconfigFiles(file, environment);
        boolean inFiles = file != null || context != null || files.hasContexts();
        return new Access(inFiles ? files.context(context) : Context.ofPod(environment, account), environment);
    }

    static URI server(KubeconfigEntry cluster) {
        String text = cluster.get("server").required().text().replaceFirst("/+$", "");
        if (!text.contains("://")) {
            boolean secure = cluster.get("insecure-skip-tls-verify").flag()
                    || !cluster.content("certificate-authority").isEmpty();
            text = (secure ? "https://" : "http://") + text;
        }
        try {
            URI url = new URI(text);
            if (url.getHost() != null && text.matches("https?://.*")) {
                return url;
            }
        } catch (URISyntaxException e) {
            // Refused below.
        }
        throw new InputException(
                "the kubeconfig's server " + text + " is not an http or https URL with a valid host name");
    }

    /** The server's URL, without a trailing slash. */
    public String server() {
        return server.toString();
    }

    /** The server and any proxy, for messages. */
    public String route() {
        return proxy == null
                ? server()
                : server + " through the proxy " + proxy.address().getHostString() + ":"
                        + proxy.address().getPort();
    }

    public String namespace() {
        return context.namespace().isEmpty() ? "default" : context.namespace();
    }

    public Login login() {
        return login;
    }

    /** The impersonation and authorization headers of each request. */
    public List<Map.Entry<String, String>> headers(Credential credential) {
        List<Map.Entry<String, String>> headers = new ArrayList<>(impersonation);
        if (!credential.authorization().isEmpty()) {
            headers.add(Map.entry("Authorization", credential.authorization()));
        }
        if (proxy != null && !proxy.authorization().isEmpty()) {
            headers.add(Map.entry("Proxy-Authorization", proxy.authorization()));
        }
        return headers;
    }

    /** Sets up the client's TLS and proxy. */
    public void configure(HttpClient.Builder client, Credential credential) {
        client.sslContext(ClientTls.context(context.cluster(), credential))
                .proxy(proxy == null ? HttpClient.Builder.NO_PROXY : ProxySelector.of(proxy.address()));
    }
}
