package io.schedlint.cli.options;

import io.schedlint.document.InputException;
import io.schedlint.kube.pem.CertificateProblem;
import io.schedlint.kube.pem.Pem;
import io.schedlint.prometheus.Prometheus;
import io.schedlint.rightsize.UsageHistory;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --prometheus} and what goes with it. */
public final class PrometheusOptions {
    private static final Pattern SPAN =
            Pattern.compile("(?:(\\d{1,4})w)?(?:(\\d{1,4})d)?(?:(\\d{1,5})h)?(?:(\\d{1,6})m)?(?:(\\d{1,7})s)?");
    private static final List<Duration> UNITS = List.of(
            Duration.ofDays(7), Duration.ofDays(1), Duration.ofHours(1), Duration.ofMinutes(1), Duration.ofSeconds(1));
    private static final Pattern LABEL = Pattern.compile("[a-zA-Z_][a-zA-Z0-9_]*=.*");
    private static final Pattern HEADER_VALUE = Pattern.compile("[!-~]+");

    @Option(
            names = "--prometheus",
            paramLabel = "URL",
            description = "Read the usage history from this Prometheus, Thanos or Mimir.")
    @Nullable
    String url;

    @Option(
            names = "--since",
            paramLabel = "SPAN",
            description = "How much history to read, such as 36h or 2w. Default: 7d.")
    @Nullable
    String since;

    @Option(names = "--prometheus-token-file", paramLabel = "FILE", description = "Send the bearer token in this file.")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--prometheus-ca-file",
            paramLabel = "FILE",
            description = "Trust the CA certificates in this PEM file.")
    @Nullable
    Path authorityFile;

    @Option(names = "--prometheus-tenant", paramLabel = "NAME", description = "Mimir's tenant, sent as X-Scope-OrgID.")
    @Nullable
    String tenant;

    @Option(
            names = "--prometheus-label",
            paramLabel = "K=V",
            description = "Read only series with this label, if Prometheus has data from several clusters.")
    List<String> labels = new ArrayList<>();

    @Option(
            names = "--prometheus-timeout",
            paramLabel = "SPAN",
            description = "How long one query may take. Default: 2m.")
    @Nullable
    String timeout;

    /** Validates the options without sending anything. Returns null without {@code --prometheus}. */
    public @Nullable UsageHistory history() {
        if (url == null) {
            if (!labels.isEmpty()
                    || Stream.of(since, tokenFile, authorityFile, tenant, timeout)
                            .anyMatch(Objects::nonNull)) {
                throw new InputException("--since and the --prometheus-* options work only with --prometheus URL");
            }
            return null;
        }
        Map<String, String> headers = new HashMap<>();
        if (tokenFile != null) {
            headers.put("Authorization", "Bearer " + headerValue(text(tokenFile).strip(), "the token in " + tokenFile));
        }
        if (tenant != null) {
            headers.put("X-Scope-OrgID", headerValue(tenant, "--prometheus-tenant"));
        }
        Map<String, String> selector = new TreeMap<>();
        for (String label : labels) {
            if (!LABEL.matcher(label).matches()) {
                throw new InputException("--prometheus-label " + label + ": write NAME=VALUE, such as cluster=prod");
            }
            String name = label.substring(0, label.indexOf('='));
            String value = label.substring(name.length() + 1);
            String earlier = selector.put(name, value);
            if (earlier != null && !earlier.equals(value)) {
                throw new InputException(
                        "--prometheus-label gives the label " + name + " two values, but a series has only one");
            }
        }
        Prometheus server = new Prometheus(
                address(url),
                headers,
                authorityFile == null ? null : trusting(authorityFile),
                span("--prometheus-timeout", Objects.requireNonNullElse(timeout, "2m"), "1s", "1d"));
        String written = Objects.requireNonNullElse(since, "7d");
        return new UsageHistory(server, span("--since", written, "3h", "366d"), written, selector);
    }

    /** The text is not quoted back, since it may hold a password. */
    private static URI address(String text) {
        try {
            URI address = new URI(text);
            if (List.of("http", "https").contains(String.valueOf(address.getScheme()))
                    && address.getHost() != null
                    && address.getPort() <= 65_535
                    && address.getUserInfo() == null
                    && address.getQuery() == null
                    && address.getFragment() == null) {
                return address;
            }
        } catch (URISyntaxException e) {
            // This is reported below, together with the other invalid addresses.
        }
        throw new InputException(
                "--prometheus: write an address such as http://localhost:9090, with no password or query in it");
    }

    private static Duration span(String flag, String text, String least, String most) {
        Duration span = span(text);
        if (span.compareTo(span(least)) < 0 || span.compareTo(span(most)) > 0) {
            throw new InputException(
                    flag + " " + text + ": write a duration from " + least + " to " + most + ", in s, m, h, d or w");
        }
        return span;
    }

    /** Returns zero if the text is not a duration. */
    private static Duration span(String text) {
        Matcher parts = SPAN.matcher(text);
        Duration span = Duration.ZERO;
        for (int unit = 0; parts.matches() && unit < UNITS.size(); unit++) {
            span = span.plus(UNITS.get(unit)
                    .multipliedBy(Long.parseLong(Objects.requireNonNullElse(parts.group(unit + 1), "0"))));
        }
        return span;
    }

    private static String headerValue(String value, String what) {
        if (!HEADER_VALUE.matcher(value).matches()) {
            throw new InputException(what + " must be one word of printable ASCII");
        }
        return value;
    }

    private static SSLSocketFactory trusting(Path file) {
        try {
            KeyStore authorities = KeyStore.getInstance(KeyStore.getDefaultType());
            authorities.load(null, null);
            for (X509Certificate certificate : Pem.certificates(text(file))) {
                authorities.setCertificateEntry("authority-" + authorities.size(), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(authorities);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (CertificateProblem | GeneralSecurityException | IOException e) {
            throw new InputException("cannot use " + file + " as a CA certificate: " + e.getMessage());
        }
    }

    private static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw InputException.cannot("read " + file, e);
        }
    }
}
