package io.schedlint.advice;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** All that the other namespace wrote has the word "secret" in it. */
class OtherNamespacesTest {
    private static final String ANYWHERE = "kubernetes.io/hostname, namespaceSelector: {}";
    private static final String PORT = "ports: [{containerPort: 80, hostPort: 80}]";
    private static final String DISK = "volumes: [{name: data, awsElasticBlockStore: {volumeID: vol-1}}]";

    private static Scenario beside(String nodes, String pod) {
        return nodes(nodes).pod("secret-space/secret-pod", "a", "app: db, secret-key: secret-value", pod);
    }

    /** In two namespaces, since what one shows alone says nothing about the others. */
    private static Scenario besideAltered(String nodes, String addition) {
        Scenario other =
                nodes("").runningAs(workload("StatefulSet", "replicas: 1", ""), Scenario.podSpec(addition), "a");
        Scenario cluster = nodes(nodes);
        for (String namespace : List.of("secret-space", "secret-too")) {
            other.objects()
                    .forEach(object -> cluster.with(TestDocuments.parse(
                            object.toString().replace("shop", namespace).replace("web", "secret-set"))));
        }
        return cluster;
    }

    private static Scenario besideInjected() {
        String asks = "metadata: {labels: {istio-injection: enabled}}";
        return besideAltered("a", "containers: [{name: main}, {name: secret-proxy, resources: {requests: {cpu: 1}}}]")
                .with("v1", "Namespace", "secret-space", asks)
                .with("v1", "Namespace", "shop", asks);
    }

    static Stream<Arguments> meetings() {
        String repels = Scenario.avoiding("", ANYWHERE)
                .replace(
                        "matchLabels: {}",
                        "matchExpressions: [{key: secret-key, operator: NotIn, values: [secret-value]}]");
        return Stream.of(
                arguments("its room", beside("a", "requests: {cpu: 4}"), "requests: {cpu: 1}"),
                arguments(
                        "its autoscaler status",
                        nodes("a")
                                .with(
                                        "v1",
                                        "ConfigMap",
                                        "cluster-autoscaler-status",
                                        "metadata: {namespace: secret-space}, data: {status: '{nodeGroups: [{name: secret-group, health: {maxSize: 3}}]}'}"),
                        "requests: {cpu: 9}"),
                arguments(
                        "its daemon",
                        nodes("a")
                                .with(
                                        "v1",
                                        "Pod",
                                        "secret-pod",
                                        "metadata: {namespace: secret-space, ownerReferences: [{kind: DaemonSet, name: secret-set, controller: true}]}, spec: {nodeName: a, containers: [{name: secret, resources: {requests: {cpu: 1}}}]}"),
                        "requests: {cpu: 4}"),
                arguments("a container that was injected into its pods", besideInjected(), "requests: {cpu: 1500m}"),
                arguments("its port", beside("a", PORT), PORT),
                arguments("its disk", beside("a", DISK), DISK),
                arguments("its anti-affinity", beside("a", repels), ""),
                arguments("our anti-affinity", beside("a", ""), Scenario.avoiding("app: db", ANYWHERE)),
                arguments("our affinity", beside("a", ""), Scenario.joining("app: db", "kubernetes.io/hostname")),
                arguments(
                        "our preemption",
                        beside("a", "requests: {cpu: 4}")
                                .with("scheduling.k8s.io/v1", "PriorityClass", "high", "value: 10"),
                        "requests: {cpu: 1}, priorityClassName: high"),
                arguments(
                        "what was added to its pods",
                        besideAltered(
                                "a team:NoSchedule",
                                "tolerations: [{key: team, operator: Exists}, {key: secret-key, operator: Exists}]"),
                        ""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("meetings")
    void nothingOfItShows(String meeting, Scenario cluster, String pod) {
        assertThat(told(cluster, pod, false)).contains("Finding[").doesNotContain("secret");
    }

    @Test
    void itShowsWhereAllowed() {
        assertThat(told(beside("a", PORT), PORT, true)).contains("secret-space/secret-pod");
        assertThat(told(besideInjected(), "requests: {cpu: 1500m}", true)).contains("secret-proxy");
    }

    private static String told(Scenario cluster, String pod, boolean reveals) {
        return cluster.options(new Advisor.Options(Duration.ofMinutes(1), reveals, 3))
                .judge(deployment(1, pod))
                .toString();
    }
}
