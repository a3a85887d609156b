package io.schedlint.kube.access;

import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.api.model.NamedContextBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fabric8.kubernetes.client.utils.OpenIDConnectionUtils;
import io.schedlint.document.InputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** The {@code auth-provider} of older kubeconfigs. fabric8 renews an OIDC token and, like kubectl, writes it back. */
final class AuthProvider {
    private static final String AUTHORITY = "idp-certificate-authority";

    private AuthProvider() {}

    static String token(Context context) {
        KubeconfigEntry provider = new KubeconfigEntry(
                context.user().get("auth-provider"), context.user().file());
        KubeconfigEntry settings = new KubeconfigEntry(provider.get("config"), provider.file());
        String stored =
                settings.get("access-token").or(settings.get("id-token")).text();
        if (provider.text("name").equals("oidc")
                && !settings.text("refresh-token").isEmpty()) {
            try {
                return renewed(context, settings);
            } catch (RuntimeException e) {
                throw new InputException("cannot renew the kubeconfig's OIDC token at "
                        + settings.text("idp-issuer-url") + ": " + e.getMessage());
            }
        }
        if (stored.isEmpty()) {
            provider.get("name").refuse("the provider " + provider.text("name") + " has no token: use exec instead");
        }
        return stored;
    }

    /** Reads the kubeconfig again first, because a refresh token may work only once. */
    private static String renewed(Context context, KubeconfigEntry settings) {
        var file = KubeConfigUtils.parseConfig(settings.file().toFile());
        NamedContext userAlone = new NamedContextBuilder()
                .withName("user")
                .withNewContext()
                .withUser(context.userName())
                .endContext()
                .build();
        file.setContexts(List.of(userAlone));
        Config config = Config.empty();
        KubeConfigUtils.merge(config, userAlone.getName(), file);
        if (!OpenIDConnectionUtils.idTokenExpired(config)) {
            return config.getAutoOAuthToken();
        }
        Map<String, String> current = new HashMap<>(config.getAuthProvider().getConfig());
        String authority = settings.content(AUTHORITY);
        current.put(
                AUTHORITY + "-data",
                KubeconfigEntry.base64(
                        authority.isEmpty() ? context.cluster().content("certificate-authority") : authority));
        HttpClient.Factory transport = new JdkHttpClientFactory();
        String token = OpenIDConnectionUtils.resolveOIDCTokenFromAuthConfig(config, current, transport.newBuilder())
                .orTimeout(1, TimeUnit.MINUTES)
                .join();
        return Objects.requireNonNullElse(token, "");
    }
}
