package io.schedlint.webhook.http;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.schedlint.webhook.tls.Authenticator;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import org.jboss.logging.Logger;

/** The webhook. It reads the body itself: a body handler would allow neither failing open nor a bound on memory. */
@Singleton
final class ValidateRoute {
    private static final Logger LOG = Logger.getLogger(ValidateRoute.class);

    /** The API server calls "/" while the webhook configuration has no path, which is until a replica has set the token. */
    private static final List<String> PATHS = List.of("/validate", "/validate/*", "/");

    private static final Answer FORBIDDEN = Answer.refusal(403, "only the API server may send reviews");
    private static final Answer FAILED = Answer.refusal(500, "the request could not be handled");

    private final Dispatcher dispatcher;
    private final Authenticator authenticator;
    private final Counter unauthenticated;

    ValidateRoute(Dispatcher dispatcher, Authenticator authenticator, MeterRegistry registry) {
        this.dispatcher = dispatcher;
        this.authenticator = authenticator;
        unauthenticated = Counter.builder("schedlint.unauthenticated.requests")
                .description("Requests that were refused because their path lacked the token")
                .register(registry);
    }

    void register(@Observes Router router) {
        PATHS.forEach(path -> router.post(path).handler(this::validate).failureHandler(ValidateRoute::fail));
    }

    private void validate(RoutingContext exchange) {
        if (!authenticator.allows(exchange.request().path())) {
            unauthenticated.increment();
            // With no handler the body is dropped as it arrives. A client that is still sending could not read the
            // refusal.
            exchange.request().resume();
            send(exchange, FORBIDDEN);
            return;
        }
        var unused = dispatcher
                .receive(exchange, exchange.request().getParam("timeout"))
                .thenAccept(answer -> send(exchange, answer));
    }

    /** Quarkus's own handler would log the path, and the token with it. */
    private static void fail(RoutingContext exchange) {
        LOG.error("cannot handle a request", exchange.failure());
        send(exchange, FAILED);
    }

    private static void send(RoutingContext exchange, Answer answer) {
        exchange.response()
                .setStatusCode(answer.status())
                .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                .end(Buffer.buffer(answer.json()));
    }
}
