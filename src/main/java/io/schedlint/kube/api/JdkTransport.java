package io.schedlint.kube.api;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.schedlint.kube.access.Access;
import java.util.concurrent.TimeUnit;

/** The JDK's HTTP client, given priority over Quarkus's Vert.x client, which keeps every listed page in memory. */
public final class JdkTransport extends JdkHttpClientFactory {
    static {
        // By default the JDK drops a proxy's password from the request for a tunnel.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    @Override
    public int priority() {
        return Integer.MAX_VALUE;
    }

    /** Uses the TLS and proxy settings of {@link Access}, and none of fabric8's own handling of credentials. */
    @Override
    public HttpClient.Builder newBuilder(Config config) {
        Access access = Kubeconfig.accessOf(config);
        HttpClient.Factory configured = new JdkHttpClientFactory() {
            @Override
            protected void additionalConfig(java.net.http.HttpClient.Builder client) {
                access.configure(client, access.login().latest());
            }
        };
        HttpClient.Builder builder = configured.newBuilder();
        builder.tag(config.getRequestConfig());
        // Over HTTP/2 every new request would join the one connection that has frozen.
        return builder.preferHttp11()
                .followAllRedirects()
                .connectTimeout(config.getConnectionTimeout(), TimeUnit.MILLISECONDS);
    }
}
