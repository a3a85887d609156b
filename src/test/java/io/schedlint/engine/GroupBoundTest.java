package io.schedlint.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.audit.WorkloadAuditor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.explain.Explanation;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.TopLevelWorkloads;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The pod sets of one object that must run together are bounded together. */
class GroupBoundTest {
    private static final String POD = "template: {spec: {containers: [{name: main, resources: {requests: {cpu: 3}}}]}}";
    private static final Map<String, String> RESOURCES = Map.of(
            "RayCluster",
            "apiVersion: ray.io/v1, spec: {headGroupSpec: {POD}, workerGroupSpecs: [{groupName: w, replicas: 1, POD}]}",
            "PyTorchJob",
            "apiVersion: kubeflow.org/v1, spec: {pytorchReplicaSpecs: {Master: {POD}, Worker: {POD}}}",
            "JobSet",
            "apiVersion: jobset.x-k8s.io/v1alpha2, spec: {replicatedJobs: [{name: a, template: {spec: {POD}}}, {name: b, template: {spec: {POD}}}]}");

    static Stream<Arguments> cases() {
        String pool = "nodePools: [{name: more, maxNodes: 1, labels: {more: 'yes'}}]";
        return Stream.of(
                arguments(
                        "each fits the only node alone", "RayCluster", Scenario.nodes("a"), "never 1/2 total-capacity"),
                arguments(
                        "so it is for a training that ends",
                        "PyTorchJob",
                        Scenario.nodes("a"),
                        "never 1/2 total-capacity"),
                arguments("but Jobs may run one after the other", "JobSet", Scenario.nodes("a"), "waits 1/2 no-room"),
                arguments(
                        "the sum fits, but no node holds both",
                        "RayCluster",
                        Scenario.nodes("a; b cpu:2"),
                        "never 1/2 total-capacity"),
                arguments(
                        "a quota has room for one",
                        "RayCluster",
                        Scenario.nodes("a; b").quota("hard: {requests.cpu: 5}"),
                        "never 1/2 quota-exceeded"),
                arguments(
                        "another pod holds the room",
                        "RayCluster",
                        Scenario.nodes("a; b").pod("other", "b", "", "requests: {cpu: 2}"),
                        "waits 1/2 no-room"),
                arguments(
                        "a pool may add a node",
                        "RayCluster",
                        Scenario.nodes("a").settings(pool),
                        "waits 1/2 autoscaler"),
                arguments("there is room for both", "RayCluster", Scenario.nodes("a; b"), "schedulable 2/2"));
    }

    @Test
    void theAuditAgreesAboutAResourceThatIsStored() {
        ObjectNode resource = Scenario.map("kind: RayCluster, metadata: {name: r, namespace: shop}, "
                + RESOURCES.get("RayCluster").replace("POD", POD));
        ClusterView view = Scenario.nodes("a").with(resource).view();

        Fault fault = new WorkloadAuditor(view)
                .examine(new TopLevelWorkloads(view).controllers().get(0))
                .fault();

        assertThat(fault.verdict()).isEqualTo(Verdict.NEVER);
        assertThat(fault.mainFinding().code()).isEqualTo(Code.TOTAL_CAPACITY);
        assertThat(Explanation.of(
                                view, new TopLevelWorkloads(view).controllers().get(0), same -> same)
                        .judgement()
                        .verdict())
                .isEqualTo(Verdict.NEVER);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void twoPodSetsOfThreeCpus(String rule, String kind, Scenario cluster, String outcome) {
        ObjectNode resource = Scenario.map("kind: " + kind + ", metadata: {name: r, namespace: shop}, "
                + RESOURCES.get(kind).replace("POD", POD));

        assertThat(cluster.outcome(resource)).isEqualTo(outcome);
    }
}
