package io.schedlint.prometheus;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** A client of the query API that Prometheus, Thanos and Mimir share. Answers are read a series at a time. */
public final class Prometheus {
    private static final int LONGEST_ERROR = 300;

    /** Receives each point of each series. */
    public interface Points {
        /** @param time in seconds since 1970 */
        void accept(String pod, String container, long time, double value);
    }

    private final URI address;
    private final Map<String, String> headers;
    private final @Nullable SSLSocketFactory tls;
    private final Duration timeout;

    /**
     * @param tls null for the authorities that Java trusts
     * @param timeout how long one query may take
     */
    public Prometheus(URI address, Map<String, String> headers, @Nullable SSLSocketFactory tls, Duration timeout) {
        this.address = address;
        this.headers = headers;
        this.tls = tls;
        this.timeout = timeout;
    }

    public void at(Instant time, String query, Points points) {
        ask("query", query, "&time=" + time.getEpochSecond(), points);
    }

    public void between(Instant start, Instant end, Duration step, String query, Points points) {
        ask(
                "query_range",
                query,
                "&start=" + start.getEpochSecond() + "&end=" + end.getEpochSecond() + "&step=" + step.toSeconds(),
                points);
    }

    /** Quotes text as a PromQL string. PromQL accepts all of JSON's escapes. */
    public static String quoted(String text) {
        return Json.text(Json.tree(text));
    }

    @Override
    public String toString() {
        return "Prometheus at " + address;
    }

    private void ask(String endpoint, String query, String times, Points points) {
        // Thanos would otherwise answer from the stores that are up, and a partial history looks like low usage.
        String url = address.toString().replaceFirst("/*$", "") + "/api/v1/" + endpoint + "?query="
                + URLEncoder.encode(query, StandardCharsets.UTF_8) + times + "&partial_response=false&timeout="
                + timeout.toSeconds();
        long due = System.nanoTime() + timeout.toNanos();
        try {
            HttpURLConnection call = open(url);
            int status = call.getResponseCode();
            if (status != HttpURLConnection.HTTP_OK) {
                throw new InputException(this + " answered HTTP " + status + errorDetail(call, status));
            }
            try (JsonParser parser = Json.FACTORY.createParser(unpacked(call, call.getInputStream()))) {
                read(parser, points, due);
            }
        } catch (SocketTimeoutException e) {
            throw new InputException(this + " gave no answer within " + timeout.toSeconds()
                    + " s: raise --prometheus-timeout, or shorten --since");
        } catch (JsonProcessingException | NumberFormatException e) {
            throw notTheApi();
        } catch (UnknownHostException e) {
            throw new InputException("cannot reach " + this + ": no such host");
        } catch (SSLHandshakeException e) {
            throw new InputException(
                    "cannot trust " + this + " (pass its CA certificate with --prometheus-ca-file): " + e.getMessage());
        } catch (IOException e) {
            throw InputException.cannot("reach " + this, e);
        }
    }

    /** Unlike the JDK's newer client, this one also times out in the middle of a body. */
    private HttpURLConnection open(String url) throws IOException {
        HttpURLConnection call = (HttpURLConnection) URI.create(url).toURL().openConnection();
        if (tls != null && call instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(tls);
        }
        // The token is for this address alone.
        call.setInstanceFollowRedirects(false);
        call.setConnectTimeout(Math.toIntExact(timeout.toMillis()));
        call.setReadTimeout(Math.toIntExact(timeout.toMillis()));
        call.setRequestProperty("Accept", "application/json");
        call.setRequestProperty("Accept-Encoding", "gzip");
        call.setRequestProperty("User-Agent", "schedlint");
        headers.forEach(call::setRequestProperty);
        return call;
    }

    private void read(JsonParser parser, Points points, long due) throws IOException {
        boolean succeeded = false;
        parser.nextToken();
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            if (field.equals("data") && value == JsonToken.START_OBJECT) {
                readData(parser, points, due);
            } else if (field.equals("warnings") && value == JsonToken.START_ARRAY) {
                for (JsonNode warning : Json.read(parser)) {
                    // Warnings about the query itself do not mean that data is missing.
                    if (!warning.asText().startsWith("PromQL ")) {
                        throw new InputException(
                                this + " may have answered from part of its data: " + brief(warning.asText()));
                    }
                }
            } else {
                succeeded |= field.equals("status") && parser.getText().equals("success");
                parser.skipChildren();
            }
        }
        if (!succeeded) {
            throw notTheApi();
        }
    }

    private static void readData(JsonParser parser, Points points, long due) throws IOException {
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            if (parser.nextToken() != JsonToken.START_ARRAY || !field.equals("result")) {
                parser.skipChildren();
                continue;
            }
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                if (System.nanoTime() - due > 0) {
                    throw new SocketTimeoutException();
                }
                JsonNode series = Json.read(parser);
                String pod = series.path("metric").path("pod").asText();
                String container =
                        series.path("metric").path("container").asText().intern();
                Iterable<JsonNode> all = series.has("value") ? List.of(series.path("value")) : series.path("values");
                for (JsonNode point : all) {
                    double value = Double.parseDouble(point.path(1).asText().replace("Inf", "Infinity"));
                    if (Double.isFinite(value)) {
                        points.accept(pod, container, point.path(0).asLong(), value);
                    }
                }
            }
        }
    }

    private static String errorDetail(HttpURLConnection call, int status) throws IOException {
        String advice = switch (status) {
            case 401, 403 -> ": see --prometheus-token-file and, for Mimir, --prometheus-tenant";
            case 404 -> ": give the address that comes before /api/v1";
            case 301, 302, 303, 307, 308 -> ": redirects are not followed, so give the final address";
            default -> "";
        };
        InputStream body = call.getErrorStream();
        if (!advice.isEmpty() || body == null) {
            return advice;
        }
        try (InputStream bytes = unpacked(call, body)) {
            String error = Json.read(bytes.readNBytes(1 << 16)).path("error").asText();
            return error.isEmpty() ? "" : ": " + brief(error);
        } catch (JsonProcessingException e) {
            return "";
        }
    }

    private static InputStream unpacked(HttpURLConnection call, InputStream body) throws IOException {
        return "gzip".equals(call.getContentEncoding()) ? new GZIPInputStream(body) : body;
    }

    private static String brief(String text) {
        return text.length() > LONGEST_ERROR ? text.substring(0, LONGEST_ERROR) + "..." : text;
    }

    private InputException notTheApi() {
        return new InputException(
                "the answer of " + this + " is cut off, or does not come from the Prometheus query API");
    }
}
