package io.schedlint.server.audit;

import io.quarkus.vertx.http.ManagementInterface;
import io.schedlint.audit.Audit;
import io.schedlint.audit.EnforcementPreview;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.json.Json;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.model.settings.Settings;
import io.schedlint.prediction.PredictionHistory;
import io.schedlint.report.SafeText;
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
import java.util.Set;
import java.util.TreeSet;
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

    /** A watch that fails is usually open again within this time. */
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
                        answer(call, "text/html; charset=utf-8", audit -> AuditPage.of(audit, origin, served(audit))));
        management
                .router()
                .get("/report.json")
                .blockingHandler(call -> answer(
                        call, "application/json", audit -> Json.text(AuditJson.of(audit, origin, served(audit)))));
        management.router().get("/report/status").handler(call -> answer(call, "application/json", this::status));
    }

    private void answer(RoutingContext call, String type, Function<Audit, String> render) {
        Audit audit = audits.latest();
        if (!settings.audit().exposeReport() && !isLocal(call.request())) {
            send(
                    call,
                    403,
                    PLAIN,
                    "The report is served only on localhost: use kubectl port-forward, or set audit.exposeReport.\n");
        } else if (!audits.isOn()) {
            send(call, 404, PLAIN, "The audit is off: audit.intervalSeconds is 0.\n");
        } else if (audit == null) {
            // A browser then shows the audit as soon as there is one.
            call.response().putHeader("Refresh", "5");
            send(call, 503, PLAIN, SafeText.line(whyNoAudit()) + "\n");
        } else {
            send(call, 200, type, render.apply(audit));
        }
    }

    /** What an open page asks, to learn whether it is out of date. */
    private String status(Audit audit) {
        return Json.text(
                Json.NODES.objectNode().put("time", audit.time().toString()).put("lost", whyLost()));
    }

    private ServerState served(Audit audit) {
        String replica = Objects.requireNonNullElse(System.getenv("POD_NAME"), "");
        PredictionHistory record = predictions.record();
        Set<String> unaudited =
                new TreeSet<>(record == null ? Set.of() : record.namespaces().keySet());
        audit.namespaces().forEach(namespace -> unaudited.remove(namespace.namespace()));
        ClusterView view = views.view();
        return new ServerState(
                Instant.now(),
                replica,
                whyLost(),
                views.age(),
                admissions.list(),
                record,
                unaudited.stream()
                        .map(name -> EnforcementPreview.ofEmpty(view, settings, name))
                        .toList());
    }

    /** Reports a failed watch, which is known long before the view counts as stale. */
    private String whyLost() {
        return views.age().compareTo(JUST_HEARD) < 0
                ? ""
                : views.failure()
                        .orElse(views.state() == ViewSource.State.STALE ? "its copy of the cluster is stale" : "");
    }

    private String whyNoAudit() {
        String lost = whyLost();
        if (!lost.isEmpty()) {
            return "There is no audit, because schedlint cannot read %s: %s. It keeps trying, and its log says more."
                    .formatted(origin.title(), lost);
        }
        if (views.state() == ViewSource.State.SYNCING) {
            return "There is no audit yet, because schedlint is still reading %s. It began %d seconds ago."
                    .formatted(origin.title(), views.age().toSeconds());
        }
        return audits.hasFailed()
                ? "The first audit has failed, and schedlint's log says why."
                : "The first audit has not finished. Try again in a moment.";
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
