package io.schedlint.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.release.InFlightPods;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.json.Json;
import io.schedlint.engine.Submission;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.Settings;
import io.schedlint.model.workload.StatusProblem;
import io.schedlint.model.workload.Workload;
import io.schedlint.server.Reviews;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReservationsTest {
    private static final ClusterView EMPTY = ClusterView.empty(ClusterSettings.DEFAULTS);
    private static final Submission API = submission("api");
    private static final Submission WEB = submission("web");
    private static final List<InFlightPods.InFlightWorkload> PODS = InFlightPods.of(Advisor.advise(
            ClusterView.empty(ClusterSettings.DEFAULTS), API, new Advisor.Options(Duration.ofMinutes(1), false, 0)));

    private final AtomicLong now = new AtomicLong();
    private final Reservations reservations = new Reservations(now::get);

    private static Submission submission(String name) {
        return Submission.create(
                (Workload) Bundle.objects(Reviews.deployment("shop", 1).replace("web", name), "shop")
                        .get(0));
    }

    private List<InFlightPods.InFlightWorkload> seenAfter(int millis, ClusterView caughtUp) {
        now.addAndGet(Duration.ofMillis(millis).toNanos());
        return reservations.enter(
                WEB.workload(),
                List.of(),
                caughtUp == null ? EMPTY : caughtUp,
                caughtUp == null ? Reservations.LIFETIME : Duration.ZERO);
    }

    @Test
    void oneEndsSoon() {
        reservations.enter(API.workload(), PODS, EMPTY, Duration.ZERO);
        assertThat(seenAfter(4000, null)).hasSize(1).isEqualTo(PODS);
        assertThat(seenAfter(2000, null)).isEmpty();
    }

    @Test
    void aDenialCountsOnlyTheVersionThatWasStored() {
        ClusterView empty = ClusterView.empty(ClusterSettings.DEFAULTS);
        Workload api = API.workload();
        Workload refused = api.with(new StatusProblem(StatusProblem.Sign.REFUSED, "", Instant.EPOCH));
        reservations.enter(api, PODS, EMPTY, Duration.ZERO);

        assertThat(seenAfter(0, empty)).isEmpty();
        assertThat(seenAfter(0, empty.edit().put(api.withReplicas(0)).build())).isEmpty();
        assertThat(seenAfter(0, empty.edit().put(refused).build())).isEmpty();
        assertThat(seenAfter(0, empty.edit().put(api).build())).hasSize(1).isEqualTo(PODS);
    }

    @Test
    void aDryRunAndADenialReserveNothing() {
        reservations.enter(API.workload(), List.of(), EMPTY, Duration.ZERO);
        assertThat(seenAfter(0, null)).isEmpty();
        reservations.enter(API.workload(), PODS, EMPTY, Duration.ZERO);
        reservations.cancel(API.workload().key());
        assertThat(seenAfter(0, null)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, waits", "20000, schedulable"})
    void aVeryLargeReviewIsNotHeldOnTo(int padding, String next) {
        ClusterView view = SnapshotReader.read(Reviews.CLUSTER, ClusterSettings.DEFAULTS);
        Reviewer reviewer = new Reviewer(ViewSource.fixed(view), Settings.DEFAULTS, null);
        Reviews first = Reviews.create(Reviews.deployment("in-warn", 6).replace("web", "api"))
                .edit("/object", object -> object.set("padding", Json.tree(Collections.nCopies(padding, 0))));
        Reviews second = Reviews.create(Reviews.deployment("in-warn", 6));

        reviewer.review(ReviewRequest.parse(first.bytes()), Duration.ofMinutes(1));
        Reply reply = reviewer.review(ReviewRequest.parse(second.bytes()), Duration.ofMinutes(1));

        assertThat(reply.annotations()).containsEntry("verdict", next);
    }

    @Test
    void atOnceWhenItsWorkloadIsDeleted() {
        ClusterView empty = ClusterView.empty(ClusterSettings.DEFAULTS);
        reservations.enter(API.workload(), PODS, EMPTY, Duration.ZERO);
        reservations.follow(empty);
        reservations.follow(empty.edit().put(API.workload()).build());
        assertThat(seenAfter(0, null)).hasSize(1).isEqualTo(PODS);
        reservations.follow(empty);
        assertThat(seenAfter(0, null)).isEmpty();
    }
}
