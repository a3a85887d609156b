package io.schedlint.webhook.http;

import io.smallrye.common.annotation.NonBlocking;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The webhook. It reads the body itself: a bound parameter would allow neither failing open nor a bound on memory. */
@Path("/validate")
public class ValidateResource {
    private final Dispatcher dispatcher;

    ValidateResource(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    @POST
    @NonBlocking
    public CompletionStage<RestResponse<byte[]>> validate(
            RoutingContext exchange, @RestQuery @Nullable String timeout) {
        return dispatcher
                .receive(exchange, timeout)
                .thenApply(answer -> RestResponse.ResponseBuilder.<byte[]>create(answer.status())
                        .entity(answer.json())
                        .type(MediaType.APPLICATION_JSON_TYPE)
                        .build());
    }
}
