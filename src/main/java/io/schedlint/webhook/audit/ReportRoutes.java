package io.schedlint.webhook.audit;

import io.quarkus.vertx.http.ManagementInterface;
import io.schedlint.audit.Audit;
import io.schedlint.kube.json.Json;
import io.schedlint.model.settings.Settings;
import io.schedlint.report.audit.AuditJson;
import io.schedlint.report.audit.AuditPage;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Serves the latest audit on the management port. It shows every namespace, and that port has no authentication. */
@Singleton
final class ReportRoutes {
    /** Not all of 127/8: a mesh's sidecar forwards other pods' requests from 127.0.0.6. */
    private static final Set<String> LOOPBACK = Set.of("127.0.0.1", "0:0:0:0:0:0:0:1", "::1");

    /** A site that points its own name at 127.0.0.1 must not read the report through a visitor's port-forward. */
    private static final Pattern LOCAL_HOST =
            Pattern.compile("(?i)(localhost|\\d+(\\.\\d+){3}|\\[[\\da-f:]+])(:\\d+)?");

    private static final String PLAIN = "text/plain; charset=utf-8";

    private final PeriodicAudit audits;
    private final RecentAdmissions admissions;
    private final Settings settings;

    ReportRoutes(PeriodicAudit audits, RecentAdmissions admissions, Settings settings) {
        this.audits = audits;
        this.admissions = admissions;
        this.settings = settings;
    }

    void register(@Observes ManagementInterface management) {
        management
                .router()
                .get("/report")
                .blockingHandler(call ->
                        answer(call, "text/html; charset=utf-8", audit -> AuditPage.of(audit, admissions.list())));
        management
                .router()
                .get("/report.json")
                .blockingHandler(call ->
                        answer(call, "application/json", audit -> Json.text(AuditJson.of(audit, admissions.list()))));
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
