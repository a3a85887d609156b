package io.schedlint.kube.live;

import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;

/** The JDK's HTTP client, as a service that outranks Quarkus's Vert.x one, which keeps every page that it has listed. */
public final class JdkTransport extends JdkHttpClientFactory {
    @Override
    public int priority() {
        return Integer.MAX_VALUE;
    }
}
