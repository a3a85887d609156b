package io.schedlint.webhook.http;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** The webhook. It reads the body itself: a body handler would allow neither failing open nor a bound on memory. */
@Singleton
final class ValidateRoute {
    private final Dispatcher dispatcher;

    ValidateRoute(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    void register(@Observes Router router) {
        router.post("/validate").handler(this::validate);
    }

    private void validate(RoutingContext exchange) {
        var unused = dispatcher
                .receive(exchange, exchange.request().getParam("timeout"))
                .thenAccept(answer -> exchange.response()
                        .setStatusCode(answer.status())
                        .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                        .end(Buffer.buffer(answer.json())));
    }
}
