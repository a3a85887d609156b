package io.schedlint.prometheus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.schedlint.document.InputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrometheusTest {
    private final List<String> requests = new CopyOnWriteArrayList<>();

    @Test
    void everyFinitePointOfEverySeriesIsRead() throws IOException {
        List<String> points = query(200, """
                {"status": "success", "warnings": ["PromQL info: not a counter"], "data": {"resultType": "matrix", "result": [
                  {"metric": {"pod": "web-0", "container": "app"}, "values": [[0, "0.5"], [60, "NaN"], [120, "+Inf"]]},
                  {"metric": {"pod": "web-1", "container": "app"}, "values": [[60, "2"]]}]}}
                """);

        assertThat(points).containsExactly("web-0 app 0 0.5", "web-1 app 60 2.0");
        assertThat(requests)
                .containsExactly(
                        "/api/v1/query_range?query=up&start=0&end=120&step=60&partial_response=false&timeout=60");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a missing token     | 401 | {}                                                  | HTTP 401: see --prometheus-token-file
            a wrong path        | 404 | {}                                                  | give the address that comes before /api/v1
            a redirect          | 302 | {}                                                  | redirects are not followed
            a refused query     | 422 | {"error": "too many samples"}                       | HTTP 422: too many samples
            a login page        | 200 | <html>                                              | does not come from the Prometheus query API
            another API         | 200 | {"items": []}                                       | does not come from the Prometheus query API
            half an answer      | 200 | {"status": "success", "data": {"result": [          | is cut off
            a store that is off | 200 | {"status": "success", "warnings": ["no store"]}     | from part of its data: no store
            """)
    void anAnswerThatMayLackDataIsAnError(String name, int status, String body, String message) {
        assertThatThrownBy(() -> query(status, body))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private List<String> query(int status, String body) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().toString());
            byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
            exchange.close();
        });
        server.start();
        try {
            URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
            Duration minute = Duration.ofMinutes(1);
            List<String> points = new ArrayList<>();
            new Prometheus(address, Map.of(), null, minute)
                    .between(
                            Instant.EPOCH,
                            Instant.ofEpochSecond(120),
                            minute,
                            "up",
                            (pod, container, time, value) ->
                                    points.add(pod + " " + container + " " + time + " " + value));
            return points;
        } finally {
            server.stop(0);
        }
    }
}
