package io.schedlint.server.audit;

import io.quarkus.vertx.http.ManagementInterface;
import io.schedlint.audit.Audit;
import io.schedlint.document.json.Json;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.model.settings.Settings;
import io.schedlint.report.audit.AuditJson;
import io.schedlint.report.audit.AuditSource;
import io.schedlint.report.audit.ServerState;
import io.schedlint.report.page.AuditPage;
import io.schedlint.server.ServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Serves the latest audit on the management port. It shows every namespace, and that port has no authentication. */
@Singleton
final class ReportRoutes {
    /** Not all of 127/8: a mesh's sidecar forwards other pods' requests from 127.0.0.6. */
    private static final Set<String> LOOPBACK = Set.of("127.0.0.1", "0:0:0:0:0:0:0:1", "::1");

    /** Guards against DNS rebinding, by which a website could read the report through a visitor's port-forward. */
    private static final Pattern LOCAL_HOST =
            Pattern.compile("(?i)(localhost|\\d+(\\.\\d+){3}|\\[[\\da-f:]+])(:\\d+)?");

    /** Asking whether the view is current costs the API server a call for each kind. */
    private static final Duration JUST_HEARD = Duration.ofSeconds(3);

    private static final String PLAIN = "text/plain; charset=utf-8";

    private final PeriodicAudit audits;
    private final RecentAdmissions admissions;
    private final Predictions predictions;
    private final ViewSource views;
    private final Settings settings;
    private final AuditSource origin;

    ReportRoutes(
            PeriodicAudit audits,
            RecentAdmissions admissions,
            Predictions predictions,
            ViewSource views,
            ServerOptions options) {
        this.audits = audits;
        this.admissions = admissions;
        this.predictions = predictions;
        this.views = views;
        settings = options.settings();
        origin = options.origin();
    }

    void register(@Observes ManagementInterface management) {
        management
                .router()
                .get("/report")
                .blockingHandler(call ->
                        answer(call, "text/html; charset=utf-8", audit -> AuditPage.of(audit, origin, served())));
        management
                .router()
                .get("/report.json")
                .blockingHandler(call ->
                        answer(call, "application/json", audit -> Json.text(AuditJson.of(audit, origin, served()))));
    }

    private void answer(RoutingContext call, String type, Function<Audit, String> render) {
        Audit audit = audits.latest();
        if (!settings.audit().exposeReport() && !isLocal(call.request())) {
            send(
                    call,
                    403,
                    PLAIN,
                    "The report answers only at localhost: use kubectl port-forward, or set audit.exposeReport.\n");
        } else if (!audits.isOn()) {
            send(call, 404, PLAIN, "The audit is off: audit.intervalSeconds is 0.\n");
        } else if (audit == null) {
            send(call, 503, PLAIN, "The first audit has not finished. Try again in a moment.\n");
        } else {
            send(call, 200, type, render.apply(audit));
        }
    }

    private ServerState served() {
        String replica = Objects.requireNonNullElse(System.getenv("POD_NAME"), "");
        return new ServerState(Instant.now(), replica, whyLost(), views.age(), admissions.list(), predictions.record());
    }

    /** Reports a failed watch, which is known long before the view counts as stale. It never waits for the view. */
    private String whyLost() {
        if (views.age().compareTo(JUST_HEARD) < 0) {
            return "";
        }
        return views.catchUp(System.nanoTime())
                .getNow(Optional.empty())
                .orElse(views.state() == ViewSource.State.CURRENT ? "" : "its view is stale");
    }

    private static boolean isLocal(HttpServerRequest request) {
        String host = Objects.requireNonNullElse(
                request.getHeader("Host"),
                request.authority() == null ? "localhost" : request.authority().host());
        return LOOPBACK.contains(request.connection().remoteAddress().hostAddress())
                && LOCAL_HOST.matcher(host).matches();
    }

    private static void send(RoutingContext call, int status, String type, String body) {
        call.response()
                .setStatusCode(status)
                .putHeader("Content-Type", type)
                .putHeader("Cache-Control", "no-store")
                .putHeader("X-Content-Type-Options", "nosniff")
                .end(body);
    }
}
