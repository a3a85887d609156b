package io.schedlint.engine;

import org.junit.jupiter.params.provider.Arguments;
import java.util.Map;
import org.junit.jupiter.params.provider.MethodSource;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.params.ParameterizedTest;
import io.schedlint.testing.Scenario;
import java.util.stream.Stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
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
                arguments("each fits the only node alone", "RayCluster", Scenario.nodes("a"), "never 1/2 total-capacity"),
                arguments("so it is for a training that ends", "PyTorchJob", Scenario.nodes("a"), "never 1/2 total-capacity"),
                arguments("but Jobs may run one after the other", "JobSet", Scenario.nodes("a"), "waits 1/2 no-room"),
                arguments("the sum fits, but no node holds both", "RayCluster", Scenario.nodes("a; b cpu:2"), "never 1/2 total-capacity"),
                arguments("a quota has room for one", "RayCluster", Scenario.nodes("a; b").quota("hard: {requests.cpu: 5}"), "never 1/2 quota-exceeded"),
                arguments("another pod holds the room", "RayCluster", Scenario.nodes("a; b").pod("other", "b", "", "requests: {cpu: 2}"), "waits 1/2 no-room"),
                arguments("a pool may add a node", "RayCluster", Scenario.nodes("a").settings(pool), "waits 1/2 no-room autoscaler"),
                arguments("there is room for both", "RayCluster", Scenario.nodes("a; b"), "schedulable 2/2"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void twoPodSetsOfThreeCpus(String rule, String kind, Scenario cluster, String outcome) {
        ObjectNode resource = Scenario.map("kind: " + kind + ", metadata: {name: r, namespace: shop}, " + RESOURCES.get(kind).replace("POD", POD));

        assertThat(cluster.outcome(resource)).isEqualTo(outcome);
    }
}
