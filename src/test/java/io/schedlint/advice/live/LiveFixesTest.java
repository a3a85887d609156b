package io.schedlint.advice.live;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.map;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.podSpec;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.explain.Explanation;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.Workload;
import io.schedlint.report.audit.Kubectl;
import io.schedlint.testing.Scenario;
import io.schedlint.workloads.TopLevelWorkloads;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LiveFixesTest {
    private static final String TYPO = "nodeSelector: {pool: genral}";
    private static final String SELECT = "select pool=general instead of pool=genral";
    private static final String PREFER = "make the required anti-affinity a preference, so pods may share a node";
    private static final String NOT_REPLACED = ", which the controller does not replace by itself";

    private static final String RETRY =
            "; any new pods that are still Pending are then deleted, so that the scheduler tries again at once";

    static Stream<Arguments> stuckWorkloads() {
        return Stream.of(
                arguments(
                        "a Deployment replaces its Pending pods by itself",
                        having(deployment(2, TYPO), "", ""),
                        SELECT,
                        "patch"),
                arguments(
                        "running pods keep the rule that the patch drops",
                        having(deployment(3, ONE_PER_NODE), "a", "b", ""),
                        PREFER
                                + "; the old pods block the new ones, so set maxUnavailable to 2 until the rollout has"
                                + " finished; the rollout replaces 2 running pods, and deletes web-0 before a new one is ready"
                                + RETRY,
                        "annotate pod web-0, patch, delete pod web-0, delete pod, rollout status deployment web, patch"),
                arguments(
                        "Pending pods hold the quota",
                        having(deployment(2, TYPO), "", "").quota("hard: {pods: 2}"),
                        SELECT
                                + "; the old pods block the new ones, so set maxUnavailable to 2 until the rollout has"
                                + " finished",
                        "patch, rollout status deployment web, patch"),
                arguments(
                        "a surge would only make the controller back off under a full quota",
                        having(deployment(4, TYPO), "a", "a", "b", "b").quota("hard: {pods: 4}"),
                        SELECT
                                + "; the quota has no room for extra pods, so set maxSurge to 0 until the rollout has finished;"
                                + " the rollout replaces 4 running pods",
                        "patch, rollout status deployment web, patch"),
                arguments(
                        "a fix that would stall under the quota does not come first",
                        having(deployment(6, "requests: {cpu: 1}"), "a", "a", "b", "b")
                                .quota("hard: {requests.cpu: 4}"),
                        "run 4 pods instead of 6",
                        "patch"),
                arguments(
                        "Recreate needs no help, and its cost is named",
                        having(
                                workload("Deployment", "replicas: 3, strategy: {type: Recreate}", ONE_PER_NODE),
                                "a",
                                "b",
                                ""),
                        PREFER + "; the Recreate strategy deletes 2 running pods before it starts a new one",
                        "patch"),
                arguments(
                        "a StatefulSet waits for its Pending pod",
                        having(statefulSet("replicas: 2", TYPO), ""),
                        SELECT + "; then delete Pending pod web-0" + NOT_REPLACED,
                        "patch, delete pod web-0"),
                arguments(
                        "only as many running pods are deleted as must be",
                        having(statefulSet("replicas: 3", ONE_PER_NODE), "a", "b", ""),
                        PREFER + "; then delete Pending pod web-2" + NOT_REPLACED
                                + "; then delete running pod web-1, which"
                                + " blocks the new pods and is down until it is replaced; the rollout replaces 1 running pod"
                                + RETRY,
                        "patch, delete pod web-1 web-2, delete pod"),
                arguments(
                        "a strategy without rollingUpdate would bring the old template back",
                        having(statefulSet("replicas: 2, updateStrategy: {type: RollingUpdate}", TYPO), ""),
                        SELECT + "; set partition to 0, or else a deleted pod comes back from the old template;"
                                + " then delete Pending pod web-0" + NOT_REPLACED,
                        "patch, delete pod web-0"),
                arguments(
                        "OnDelete leaves the running pod alone if it is not in the way",
                        having(statefulSet("replicas: 2, updateStrategy: {type: OnDelete}", TYPO), "a", ""),
                        SELECT + "; then delete Pending pod web-1" + NOT_REPLACED,
                        "patch, delete pod web-1"),
                arguments(
                        "OnDelete does not remove a running pod that is in the way",
                        having(
                                statefulSet("replicas: 3, updateStrategy: {type: OnDelete}", ONE_PER_NODE),
                                "a",
                                "b",
                                ""),
                        PREFER + "; then delete Pending pod web-2" + NOT_REPLACED
                                + "; then delete running pod web-1, which"
                                + " blocks the new pods and is down until it is replaced" + RETRY,
                        "patch, delete pod web-1 web-2, delete pod"),
                arguments(
                        "a ReplicaSet replaces no pod",
                        having(workload("ReplicaSet", "replicas: 2", TYPO), "", ""),
                        SELECT + "; then delete Pending pods web-0 and web-1" + NOT_REPLACED,
                        "patch, delete pod web-0 web-1"),
                arguments(
                        "the template has been corrected already",
                        having(workload("ReplicaSet", "replicas: 1", ""), podSpec(TYPO), ""),
                        "delete Pending pod web-0" + NOT_REPLACED,
                        "delete pod web-0"),
                arguments(
                        "a DaemonSet deletes no old pod while the quota refuses a new one",
                        having(workload("DaemonSet", "", "requests: {cpu: 1}"), "a")
                                .quota("hard: {requests.cpu: 1500m}"),
                        "request cpu 750m instead of 1 for container main, so the pod may get less than it needs; then delete running pod web-0,"
                                + " which blocks the new pods and is down until it is replaced; an annotation is set and removed,"
                                + " so that the controller immediately retries the pods that the quota refused",
                        "patch, delete pod web-0, annotate daemonset web, annotate daemonset web"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("stuckWorkloads")
    void theFirstFixHasEveryStepAndSaysItsCost(String rule, Scenario scenario, String description, String steps) {
        ClusterView view = scenario.view();
        Explanation explanation =
                Explanation.of(view, new TopLevelWorkloads(view).controllers().get(0), same -> same);
        Fix fix = explanation.judgement().fixes().get(0);

        assertThat(fix.description()).isEqualTo(description);
        assertThat(Kubectl.PLAIN.patch(explanation.fixed(), fix).split(" && "))
                .extracting(step -> step.replaceAll("^kubectl | -n shop.*", "").replaceAll("^patch .*", "patch"))
                .containsExactly(steps.split(", "));
    }

    @Test
    void deletingThePodsOfAnOldReplicaSetIsNoFix() {
        ObjectNode web = deployment(2, TYPO);
        Scenario scenario = having(web, "", "");
        web.withObject("/spec/template/spec/nodeSelector").put("pool", "general");
        ObjectNode newSet = web.deepCopy().put("kind", "ReplicaSet");
        newSet.withObject("/metadata")
                .put("name", "web-2")
                .setAll(map("ownerReferences: [{apiVersion: apps/v1, controller: true, kind: Deployment, name: web}]"));
        ClusterView view = scenario.with(newSet).view();
        Workload stored = view.workload(new ObjectKey(Kind.DEPLOYMENT, "shop", "web"));

        assertThat(new LiveFixes(view, stored, Deadline.none()).replacingPendingPods())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"web-0;reboot, web", "--all, web", "web-0, $(reboot)"})
    void aNameThatNoApiServerAcceptsGetsNoCommand(String pod, String label) {
        Fix fix = new Fix(
                "",
                Fix.Rank.REPAIR,
                List.of(),
                new Fix.FollowUp(List.of(pod), List.of(), Map.of("app", label), List.of(), List.of()));

        assertThat(Kubectl.PLAIN.patch(new ObjectKey(Kind.STATEFUL_SET, "shop", "web"), fix))
                .isNull();
    }

    private static ObjectNode statefulSet(String spec, String podSpec) {
        return workload("StatefulSet", spec, podSpec);
    }

    private static Scenario having(ObjectNode workload, String... nodes) {
        return having(workload, workload.at("/spec/template/spec"), nodes);
    }

    /** @param nodes where its pods are; empty for a Pending pod */
    private static Scenario having(ObjectNode workload, JsonNode podSpec, String... nodes) {
        Scenario scenario = nodes("a pool=general; b pool=general").runningAs(workload, podSpec, nodes);
        for (JsonNode object : scenario.objects()) {
            if (object.at("/spec/nodeName").asText("none").isEmpty()) {
                ((ObjectNode) object)
                        .set(
                                "status",
                                map(
                                        "phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: no room}]"));
            }
        }
        return scenario;
    }
}
