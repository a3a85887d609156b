package io.schedlint.kube.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only chooses: nothing is looked up or called. */
class HttpProxyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://api.example.com      | ''                        | true
            https://api.example.com      | *                         | false
            https://api.example.com      | a_b, EXAMPLE.com          | false
            https://example.com          | example.com               | false
            https://example.com          | .example.com              | true
            https://api.example.com      | *.example.com             | false
            https://myexample.com        | example.com               | true
            https://api.example.com      | example.com:443           | false
            https://api.example.com:6443 | example.com:443           | true
            https://192.0.2.9            | 192.0.2.0/28              | false
            https://192.0.2.16           | 192.0.2.0/28,2.16,::/0    | true
            https://192.0.2.9:6443       | 192.0.2.9:6443            | false
            https://[2001:db8::1]        | 2001:db8::/32             | false
            https://[2001:db8::1]        | [2001:db8::1]:443         | false
            https://localhost            | ''                        | false
            https://127.0.0.2            | ''                        | false
            https://[::1]                | ''                        | false
            http://api.example.com       | ''                        | false
            """)
    void noProxyIsReadAsGoReadsIt(URI server, String noProxy, boolean proxied) {
        Map<String, String> environment = Map.of("https_proxy", "proxy.invalid:3128", "NO_PROXY", noProxy);

        assertThat(HttpProxy.choose(server, "", environment) != null).isEqualTo(proxied);
    }

    @ParameterizedTest
    @CsvSource({"'', upper.invalid:80", "http://own.invalid:8080, own.invalid:8080"})
    void theKubeconfigComesFirstAndThenUpperCase(String proxyUrl, String address) {
        Map<String, String> environment = Map.of("HTTPS_PROXY", "http://upper.invalid", "https_proxy", "lower.invalid");

        HttpProxy proxy = HttpProxy.choose(URI.create("https://api.example.com"), proxyUrl, environment);

        assertThat(proxy.address().getHostString() + ":" + proxy.address().getPort())
                .isEqualTo(address);
    }
}
