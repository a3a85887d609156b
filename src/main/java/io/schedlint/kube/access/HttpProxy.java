package io.schedlint.kube.access;

import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import io.netty.util.NetUtil;
import io.schedlint.document.InputException;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The proxy that kubectl would take: the cluster's {@code proxy-url}, or else the environment's by Go's rules.
 *
 * @param authorization the value of Proxy-Authorization; empty for none
 */
record HttpProxy(InetSocketAddress address, String authorization) {
    private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):(\\d+)");
    private static final Pattern SUBNET = Pattern.compile("(.*)/(\\d{1,3})");

    /** Null for a direct connection. */
    static @Nullable HttpProxy choose(URI server, String proxyUrl, Map<String, String> environment) {
        if (!proxyUrl.isEmpty()) {
            return parse(proxyUrl, "the kubeconfig's proxy-url");
        }
        String name = server.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
        String url = variable(name, environment);
        return url.isEmpty() || isExempt(server, variable("NO_PROXY", environment)) ? null : parse(url, name);
    }

    private static String variable(String name, Map<String, String> environment) {
        String value = environment.getOrDefault(name, "");
        return value.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : value;
    }

    /** No message quotes the address, which may hold a password. */
    private static HttpProxy parse(String text, String source) {
        URI url;
        try {
            url = new URI(text.contains("://") ? text : "http://" + text).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw new InputException(source + " is not a URL");
        }
        if (url.getPort() > 65535) {
            throw new InputException(source + " has a port above 65535");
        }
        if (!"http".equalsIgnoreCase(url.getScheme()) || url.getHost() == null) {
            throw new InputException(source + " names a " + url.getScheme()
                    + ":// proxy, and only http:// is supported: point a kubeconfig at `kubectl proxy` instead");
        }
        return new HttpProxy(
                InetSocketAddress.createUnresolved(url.getHost(), url.getPort() < 0 ? 80 : url.getPort()),
                url.getUserInfo() == null ? "" : HttpClientUtils.basicCredentials(url.getUserInfo()));
    }

    private static boolean isExempt(URI server, String exemptions) {
        String host = server.getHost().toLowerCase(Locale.ROOT);
        int port = server.getPort() >= 0 ? server.getPort() : server.getScheme().equals("https") ? 443 : 80;
        return host.equals("localhost")
                || Arrays.stream(("127.0.0.0/8,::1," + exemptions.toLowerCase(Locale.ROOT)).split(","))
                        .anyMatch(rule -> matches(rule.strip(), host, port));
    }

    private static boolean matches(String rule, String host, int port) {
        Matcher withPort = WITH_PORT.matcher(rule);
        if (withPort.matches()) {
            return withPort.group(2).equals(String.valueOf(port)) && matches(withPort.group(1), host, port);
        }
        if (rule.equals("*")) {
            return true;
        }
        byte[] address = NetUtil.createByteArrayFromIpAddressString(host);
        if (address != null) {
            return isWithin(address, rule);
        }
        String domain = rule.replaceFirst("^\\*\\.", ".");
        return !rule.isEmpty()
                && (domain.startsWith(".") ? host : "." + host).endsWith(domain.replaceFirst("^\\.?", "."));
    }

    private static boolean isWithin(byte[] address, String rule) {
        Matcher subnet = SUBNET.matcher(rule);
        boolean masked = subnet.matches();
        byte[] network = NetUtil.createByteArrayFromIpAddressString(masked ? subnet.group(1) : rule);
        int free = masked ? 8 * address.length - Integer.parseInt(subnet.group(2)) : 0;
        return network != null
                && network.length == address.length
                && new BigInteger(1, address).xor(new BigInteger(1, network)).bitLength() <= free;
    }
}
