package io.schedlint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.release.Release;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.json.Patches;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.model.Kind;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.settings.Settings;
import io.schedlint.server.Reviews;
import io.schedlint.testing.Scenario;
import io.schedlint.webhook.Reply;
import io.schedlint.webhook.ReviewRequest;
import io.schedlint.webhook.Reviewer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A Rollout that borrows a Deployment's template. It runs two pods of 3 cpus, one on each node of 4. */
class BorrowedTemplatesTest {
    private static final String RUNNING = "requests: {cpu: 3}";

    private record View(ClusterView view, State state, Duration age) implements ViewSource {}

    private static ObjectNode rollout(String reference, String strategy) {
        return Scenario.map(
                "apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: shop-web, namespace: shop}, spec: {replicas: 2, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web, %s}, strategy: {%s: {}}}"
                        .formatted(reference, strategy));
    }

    private static Scenario cluster(String strategy, String storedPod) {
        Scenario cluster = Scenario.nodes("a disk=ssd; b disk=ssd")
                .with("v1", "Namespace", "shop", "metadata: {labels: {schedlint.io/mode: enforce}}")
                .with(Scenario.deployment(0, storedPod))
                .with(rollout("", strategy));
        for (String node : List.of("a", "b")) {
            cluster.with(Scenario.map(
                            "apiVersion: v1, kind: Pod, metadata: {name: web-%s, namespace: shop, ownerReferences: [{controller: true, kind: Rollout, name: shop-web}]}"
                                    .formatted(node))
                    .set("spec", Scenario.podSpec(RUNNING).put("nodeName", node)));
        }
        return cluster;
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            an unchanged Deployment wants nothing | canary    | requests: {cpu: 3} | schedulable 0/0
            a change has the room of the old pods | canary    | requests: {cpu: 4} | schedulable 2/2
            unless the Rollout keeps them         | blueGreen | requests: {cpu: 4} | waits 0/2 no-room shared-template
            a template that outgrows the nodes    | canary    | requests: {cpu: 5} | never 0/2 request-too-large shared-template
            """)
    void aChangedDeploymentIsJudgedAsTheRollout(String rule, String strategy, String podSpec, String outcome) {
        assertThat(cluster(strategy, RUNNING).outcome(Scenario.deployment(0, podSpec)))
                .isEqualTo(outcome);
    }

    @Test
    void theFixIsForTheDeploymentAndTheFindingsNameTheRollout() {
        ObjectNode slipped = Scenario.deployment(0, "nodeSelector: {disk: sdd}");
        Judgement judgement = cluster("canary", RUNNING).judge(slipped);

        assertThat(judgement.workload().kind()).isEqualTo(Kind.DEPLOYMENT);
        assertThat(judgement.findings()).anyMatch(finding -> finding.message().contains("Rollout shop-web"));
        assertThat(Patches.apply(judgement.fixes().get(0).patch(), slipped))
                .isEqualTo(Scenario.deployment(0, "nodeSelector: {disk: ssd}"));
    }

    @Test
    void aRolloutInTheSameInputIsNotCountedTwice() {
        Release release =
                cluster("canary", RUNNING).release(Scenario.deployment(0, "requests: {cpu: 4}"), rollout("", "canary"));

        assertThat(release.parts()).map(Scenario::summary).containsExactly("schedulable 0/0", "schedulable 2/2");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a change that breaks the Rollout | requests: {cpu: 3} | requests: {cpu: 5}               | true
            a sound change                   | requests: {cpu: 3} | requests: {cpu: 4}               | false
            a fault that it had before       | requests: {cpu: 5} | requests: {cpu: 5}, image: app:2 | false
            """)
    void theWebhookDeniesOnlyTheChangeThatIsToBlame(String rule, String old, String changed, boolean isDenied) {
        ViewSource views = new View(cluster("canary", old).view(), ViewSource.State.CURRENT, Duration.ZERO);
        Reviews update = Reviews.update(
                Scenario.deployment(0, old).toString(),
                Scenario.deployment(0, changed).toString());
        Reply reply = new Reviewer(views, Settings.DEFAULTS, null)
                .review(ReviewRequest.parse(update.bytes()), Duration.ofMinutes(1));

        assertThat(reply.failure()).isNull();
        assertThat(reply.denial() != null).isEqualTo(isDenied);
    }

    @ParameterizedTest
    @CsvSource({"progressively, a; b; c, unknown", "progressively, a; b, waits", "onsuccess, a; b; c, never"})
    void aProgressiveTakeoverNeedsNoRoomForBoth(String scaleDown, String nodes, String verdict) {
        Release release = Scenario.nodes(nodes)
                .release(Scenario.deployment(2, RUNNING), rollout("scaleDown: " + scaleDown, "canary"));

        assertThat(release.whole().verdict().title()).isEqualTo(verdict);
    }
}
