package io.schedlint.webhook;

import static io.schedlint.server.Reviews.TYPO;
import static io.schedlint.server.Reviews.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.Settings;
import io.schedlint.server.Reviews;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProvisionalOutcomesTest {
    private static final Duration BUDGET = Duration.ofMinutes(1);
    private static final ClusterView VIEW = SnapshotReader.read(
            Reviews.CLUSTER + Reviews.node("spare-1", "spare", "unschedulable: true"), ClusterSettings.DEFAULTS);
    private static final Reviewer LIVE =
            new Reviewer(new Source(VIEW, ViewSource.State.CURRENT, Duration.ZERO, true), Settings.DEFAULTS, null);

    private record Source(ClusterView view, State state, Duration age, boolean canLag) implements ViewSource {}

    private static ReviewRequest create(String namespace, String rule) {
        return ReviewRequest.parse(
                Reviews.create(deployment(namespace, 1, rule)).bytes());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in-enforce | nodeSelector: {pool: genral}                                 | true
            in-strict  | nodeSelector: {pool: spare}                                  | true
            in-warn    | priorityClassName: absent                                    | true
            in-warn    | runtimeClassName: absent                                     | true
            in-warn    | nodeName: absent                                             | true
            in-warn    | volumes: [{name: v, persistentVolumeClaim: {claimName: no1}}] | true
            in-audit   | priorityClassName: absent                                    | false
            in-warn    | nodeSelector: {pool: genral}                                 | false
            in-enforce | nodeSelector: {pool: spare}                                  | false
            in-strict  | nodeSelector: {pool: general}                                | false
            """)
    void onlyADenialOrAWarningOfAMissingObjectWaits(String namespace, String rule, boolean waits) {
        assertThat(LIVE.review(create(namespace, rule), BUDGET).provisional()).isEqualTo(waits);
    }

    @Test
    void aScaleOfAWorkloadThatIsYetToBeSeenWaits() {
        ReviewRequest scale =
                ReviewRequest.parse(Reviews.scale("in-warn", "web", 1, 2).bytes());
        assertThat(LIVE.review(scale, BUDGET).provisional()).isTrue();
        assertThat(LIVE.reviewAgain(scale, BUDGET, null).provisional()).isFalse();
    }

    @Test
    void aSnapshotDeniesAtOnce() {
        Reply reply = new Reviewer(ViewSource.fixed(VIEW), Settings.DEFAULTS, null)
                .review(create("in-enforce", TYPO), BUDGET);
        assertThat(reply.denial()).isNotNull();
        assertThat(reply.provisional()).isFalse();
    }

    @Test
    void aDenialOnAViewThatHasCaughtUpIsFinal() {
        Reply reply = LIVE.reviewAgain(create("in-enforce", TYPO), BUDGET, null);
        assertThat(reply.denial()).contains("will never run");
        assertThat(reply.provisional()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"in-enforce", "in-strict"})
    void inUncertaintyItIsAdmittedWithTheReasonAndWhatSeemsWrong(String namespace) {
        Reply reply = LIVE.reviewAgain(create(namespace, TYPO), BUDGET, "its watch of nodes is behind");
        assertThat(reply.denial()).isNull();
        assertThat(String.join("\n", reply.warnings()))
                .contains("its watch of nodes is behind", "[view-incomplete]", "[selector-value]")
                .doesNotContain("will never run");
        assertThat(reply.annotations()).containsEntry("verdict", "unknown").containsEntry("spared", "unconfirmed");
    }

    @Test
    void aUncertaintyIsNotToldOfAWorkloadThatTurnsOutToRun() {
        Reply reply = LIVE.reviewAgain(create("in-enforce", "nodeSelector: {pool: general}"), BUDGET, "it is behind");
        assertThat(reply.warnings()).isEmpty();
    }
}
