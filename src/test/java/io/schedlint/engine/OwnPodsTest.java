package io.schedlint.engine;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.testing.Scenario;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Which template a pod comes from, and which running pods count as the workload's. */
class OwnPodsTest {
    private static final String SMALL = "requests: {cpu: 1}";
    private static final String HUGE = "requests: {cpu: 9}";

    private static ObjectNode set(int replicas, int partition, String pod) {
        return workload(
                "StatefulSet",
                "replicas: " + replicas + ", updateStrategy: {rollingUpdate: {partition: " + partition + "}}",
                pod);
    }

    private static ObjectNode paused(int replicas, String pod) {
        return workload("Deployment", "paused: true, replicas: " + replicas, pod);
    }

    /** As after a delete with --cascade=orphan, on nodes that take no new pod. */
    private static Scenario orphans(String kind) {
        Scenario cluster = nodes("a legacy:NoSchedule; b legacy:NoSchedule")
                .running(workload(kind, "replicas: 2", SMALL), "a", "b");
        cluster.objects().removeIf(object -> object.get("kind").asText().equals(kind));
        cluster.objects().stream()
                .filter(object ->
                        object.at("/metadata/ownerReferences/0/kind").asText().equals(kind))
                .forEach(object -> object.withObject("/metadata").remove("ownerReferences"));
        return cluster;
    }

    static Stream<Arguments> partitions() {
        return Stream.of(
                arguments(
                        "below the partition the old template fits",
                        nodes("a").running(set(1, 0, SMALL), "a"),
                        set(3, 3, HUGE),
                        "schedulable 3/3"),
                arguments(
                        "above it the new one does not",
                        nodes("a").running(set(1, 0, SMALL), "a"),
                        set(3, 2, HUGE),
                        "never 2/3"),
                arguments(
                        "the old template may not fit",
                        nodes("a").running(set(0, 0, HUGE)),
                        set(2, 1, SMALL),
                        "never 0/2"),
                arguments(
                        "or only wait for room",
                        nodes("a").pod("db", "a", "", "requests: {cpu: 4}").running(set(0, 0, SMALL)),
                        set(2, 2, HUGE),
                        "waits 0/2"),
                arguments(
                        "its pods take room from the new",
                        nodes("a").running(set(0, 0, "requests: {cpu: 3}")),
                        set(2, 1, "requests: {cpu: 2}"),
                        "waits 1/2"),
                arguments("a new set has one template", nodes("a"), set(2, 2, HUGE), "never 0/2"));
    }

    static Stream<Arguments> pauses() {
        return Stream.of(
                arguments(
                        "a pause scales the old template",
                        nodes("a").running(deployment(1, SMALL), "a"),
                        paused(4, HUGE),
                        "schedulable 4/4"),
                arguments(
                        "as far as that fits",
                        nodes("a").running(deployment(1, SMALL), "a"),
                        paused(5, "requests: {cpu: 100m}"),
                        "never 4/5"),
                arguments("a new paused Deployment makes nothing", nodes("a"), paused(2, HUGE), "schedulable 0/0"));
    }

    static Stream<Arguments> adoption() {
        return Stream.of(
                arguments(
                        "a Deployment adopts its ReplicaSet",
                        orphans("Deployment"),
                        deployment(2, SMALL),
                        "schedulable 2/2"),
                arguments("and still needs room for more", orphans("Deployment"), deployment(3, SMALL), "never 2/3"),
                arguments(
                        "and for another template",
                        orphans("Deployment"),
                        deployment(2, "requests: {cpu: 2}"),
                        "never 0/2"),
                arguments("a StatefulSet adopts its pods", orphans("StatefulSet"), set(2, 0, SMALL), "schedulable 2/2"),
                arguments(
                        "so does a ReplicaSet",
                        orphans("ReplicaSet"),
                        workload("ReplicaSet", "replicas: 2", SMALL),
                        "schedulable 2/2"),
                arguments(
                        "but not another's",
                        nodes("a legacy:NoSchedule").running(set(1, 0, SMALL), "a"),
                        workload("ReplicaSet", "", SMALL),
                        "never 0/1"));
    }

    static Stream<Arguments> others() {
        String gpus = "status: {capacity: {nvidia.com/gpu: 8}, allocatable: {pods: 9, nvidia.com/gpu: 7}}";
        String surges = "replicas: 1, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}";
        return Stream.of(
                arguments(
                        "another controller runs the Job",
                        nodes("a"),
                        workload("Job", "managedBy: kueue.x-k8s.io/multikueue", HUGE),
                        "unknown 0/1"),
                arguments(
                        "unless it names the usual one",
                        nodes("a"),
                        workload("Job", "managedBy: kubernetes.io/job-controller", HUGE),
                        "never 0/1"),
                arguments(
                        "an unhealthy device comes back",
                        nodes("").with("v1", "Node", "g", gpus),
                        deployment(1, "limits: {nvidia.com/gpu: 8}"),
                        "waits 0/1"),
                arguments(
                        "up to the node's capacity",
                        nodes("").with("v1", "Node", "g", gpus),
                        deployment(1, "limits: {nvidia.com/gpu: 9}"),
                        "never 0/1"),
                arguments(
                        "the wrong old pod may go first",
                        nodes("a disk=ssd; b").running(deployment(2, ""), "a", "b"),
                        workload("Deployment", surges, "nodeSelector: {disk: ssd}, " + ONE_PER_NODE),
                        "waits 0/1"),
                arguments(
                        "whatever its node is called",
                        nodes("a; b disk=ssd").running(deployment(2, ""), "a", "b"),
                        workload("Deployment", surges, "nodeSelector: {disk: ssd}, " + ONE_PER_NODE),
                        "waits 0/1"),
                arguments(
                        "added old pods may let the one in the way go",
                        nodes("a disk=ssd; b").running(deployment(1, "requests: {cpu: 3}"), "a"),
                        workload(
                                "Deployment",
                                "replicas: 2, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}",
                                "nodeSelector: {disk: ssd}, requests: {cpu: 2}"),
                        "waits 0/2"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"partitions", "pauses", "adoption", "others"})
    void judges(String rule, Scenario cluster, ObjectNode workload, String outcome) {
        assertThat(cluster.outcome(workload) + " ").startsWith(outcome + " ");
    }
}
