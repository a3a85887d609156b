package io.schedlint.server.http;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.schedlint.server.tls.Authenticator;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/**
 * The webhook's endpoint. Its methods have no body parameter, because Quarkus would then buffer the whole body before the
 * caller is authenticated, and with no limit on the memory that concurrent requests take together.
 */
@Startup
@Path("/")
public class ValidateResource {
    private static final Logger LOG = Logger.getLogger(ValidateResource.class);

    private final Dispatcher dispatcher;
    private final Authenticator authenticator;
    private final Counter unauthenticated;

    ValidateResource(Dispatcher dispatcher, Authenticator authenticator, MeterRegistry registry) {
        this.dispatcher = dispatcher;
        this.authenticator = authenticator;
        unauthenticated = Counter.builder("schedlint.unauthenticated.requests")
                .description("Requests that were refused because their path lacked the token")
                .register(registry);
    }

    @POST
    @Path("validate{token:(/.*)?}")
    public CompletionStage<RestResponse<byte[]>> validate(RoutingContext exchange) {
        if (!authenticator.allows(exchange.request().path())) {
            unauthenticated.increment();
            // This discards the body as it arrives. A client that is blocked on sending could not read the refusal.
            exchange.request().resume();
            return CompletableFuture.completedStage(Responses.refusal(403, "only the API server may send reviews"));
        }
        return dispatcher.receive(exchange, exchange.request().getParam("timeout"));
    }

    /** The API server calls "/" while the webhook configuration has no path, which is until a replica has set the token. */
    @POST
    public CompletionStage<RestResponse<byte[]>> validateAtRoot(RoutingContext exchange) {
        return validate(exchange);
    }

    /** Quarkus's own error handler would log the path, which contains the token. */
    @ServerExceptionMapper
    public RestResponse<byte[]> fail(Throwable cause) {
        LOG.error("cannot handle a request", cause);
        return Responses.refusal(500, "the request could not be handled");
    }
}
