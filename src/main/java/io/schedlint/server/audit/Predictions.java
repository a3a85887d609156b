package io.schedlint.server.audit;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.model.result.Verdict;
import io.schedlint.prediction.Misprediction;
import io.schedlint.prediction.Prediction;
import io.schedlint.prediction.PredictionHistory;
import io.schedlint.prediction.PredictionOutcome;
import io.schedlint.prediction.PredictionStore;
import io.schedlint.prediction.ResolvedPrediction;
import io.schedlint.report.SafeText;
import io.schedlint.server.record.AdmissionListener;
import io.schedlint.webhook.Admission;
import io.schedlint.workloads.WorkloadName;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Checks this replica's predictions on its own thread, and reports each outcome to the metrics and the log. */
@Singleton
final class Predictions implements AdmissionListener {
    private static final Logger LOG = Logger.getLogger("io.schedlint.prediction");
    private static final Duration PACE = Duration.ofMillis(500);
    private static final long CATCH_UP_SECONDS = 10;

    private final ViewSource views;
    private final MeterRegistry registry;
    private final Counter excused;
    private final PredictionStore store = new PredictionStore(Instant.now(), this::report);
    private final Thread thread = DaemonThreads.named("predictions").newThread(this::run);

    Predictions(ViewSource views, MeterRegistry registry) {
        this.views = views;
        this.registry = registry;
        excused = Counter.builder("schedlint.predictions.excused")
                .description(
                        "Contradicted never verdicts whose workload ran on a new node that shows no sign of an autoscaler")
                .register(registry);
    }

    void start(@Observes StartupEvent event) {
        // Prometheus sees no increase in a series that begins at one.
        for (Verdict verdict : Prediction.VERDICTS) {
            for (PredictionOutcome outcome : PredictionOutcome.values()) {
                counter(verdict, outcome).increment(0);
            }
        }
        if (views.canLag()) {
            views.onChange(store::notice);
            thread.start();
        }
    }

    void stop(@Observes ShutdownEvent event) {
        thread.interrupt();
    }

    @Override
    public void heard(Admission admission) {
        Admission.Basis basis = admission.basis() == null || !views.canLag()
                ? null
                : admission.basis().get();
        Prediction prediction = basis == null
                ? null
                : Prediction.of(basis.submission(), basis.view(), admission.judgement(), admission.time());
        if (prediction != null) {
            store.expect(prediction, views.view());
        }
    }

    /** Returns null when serving a snapshot, which never changes. */
    @Nullable
    PredictionHistory record() {
        return views.canLag() ? store.record() : null;
    }

    private void run() {
        while (!Thread.currentThread().isInterrupted()) {
            long start = System.nanoTime();
            try {
                if (views.state() == ViewSource.State.CURRENT) {
                    store.look(views.view(), Instant.now(), this::caughtUp);
                }
            } catch (RuntimeException e) {
                LOG.error("cannot track the outcome of a prediction, so it is not counted", e);
            }
            // However many predictions are open, this thread takes at most a tenth of one core.
            DaemonThreads.pause(PACE.plusNanos(9 * (System.nanoTime() - start)));
        }
    }

    private @Nullable ClusterView caughtUp() {
        Optional<String> uncertainty = views.catchUp(System.nanoTime())
                .completeOnTimeout(Optional.of("it took too long"), CATCH_UP_SECONDS, TimeUnit.SECONDS)
                .join();
        return uncertainty.isEmpty() ? views.view() : null;
    }

    private void report(ResolvedPrediction resolved) {
        Misprediction contradiction = resolved.contradiction();
        if (contradiction != null) {
            LOG.warn(SafeText.line("contradicted: " + WorkloadName.of(resolved.workload()) + " was judged "
                    + resolved.verdict().title() + ", but " + contradiction.difference() + "; "
                    + contradiction.remedy()
                    + (contradiction.setting().isEmpty() ? "" : ": " + contradiction.setting())));
            excused.increment(contradiction.isExcused() ? 1 : 0);
        }
        counter(resolved.verdict(), resolved.outcome()).increment();
    }

    private Counter counter(Verdict verdict, PredictionOutcome outcome) {
        return Counter.builder("schedlint.predictions")
                .description("Verdicts on admitted workloads, by what then happened")
                .tag("verdict", verdict.title())
                .tag("outcome", outcome.title())
                .register(registry);
    }
}
