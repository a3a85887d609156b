package io.schedlint.kube.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.schedlint.document.json.Json;
import io.schedlint.kube.pem.Pem;
import io.schedlint.testing.Io;
import io.schedlint.testing.Pki;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;

/** Answers with what it was sent, which an API server keeps to itself: headers, server name and client certificate. */
final class EchoServer implements AutoCloseable {
    private final Queue<HttpHandler> script = new ConcurrentLinkedQueue<>();
    private final HttpsServer server;

    EchoServer(Pki pki) throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        Certificate[] chain = Pem.certificates(Io.read(pki.certificate())).toArray(Certificate[]::new);
        store.setKeyEntry("server", Pem.key(Io.read(pki.key())), new char[0], chain);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, new char[0]);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), SSLUtils.trustManagers(null, null, true, null, null), null);
        server = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters wanted = tls.getDefaultSSLParameters();
                wanted.setWantClientAuth(true);
                parameters.setSSLParameters(wanted);
            }
        });
        server.createContext(
                "/", exchange -> (script.isEmpty() ? (HttpHandler) this::echo : script.remove()).handle(exchange));
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    /** Queues an answer to give in place of an echo. The headers are names and values in turn. */
    void answerOnce(int status, String body, String... headers) {
        script.add(exchange -> {
            for (int index = 0; index < headers.length; index += 2) {
                exchange.getResponseHeaders().add(headers[index], headers[index + 1]);
            }
            answer(exchange, status, body);
        });
    }

    /** Queues a request that gets no answer. */
    void keepSilentOnce() {
        script.add(exchange -> {});
    }

    private void echo(HttpExchange exchange) throws IOException {
        ObjectNode seen = Json.NODES
                .objectNode()
                .put("path", exchange.getRequestURI().getPath())
                .put("body", new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
        exchange.getRequestHeaders()
                .forEach((name, values) -> seen.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
        ExtendedSSLSession session = (ExtendedSSLSession) ((HttpsExchange) exchange).getSSLSession();
        session.getRequestedServerNames().forEach(name -> seen.put("serverName", ((SNIHostName) name).getAsciiName()));
        try {
            seen.put("client", session.getPeerPrincipal().getName());
        } catch (SSLPeerUnverifiedException none) {
            seen.put("client", "");
        }
        answer(exchange, 200, Json.text(seen));
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
