package io.schedlint.filter;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.ONE_PER_ZONE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.joining;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.requiring;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.model.Labels;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.Scenario;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One pod against one node, by the scheduler's reason for turning it down. */
class FilterChainTest {
    private static final String FITS = "";
    private static final String TAINTED = "1 node(s) had untolerated taint(s)";
    private static final String UNSELECTED = "1 node(s) didn't match Pod's node affinity/selector";
    private static final String PORT_TAKEN = "1 node(s) didn't have free ports for the requested pod ports";

    static Stream<Arguments> rules() {
        Supplier<Scenario> port80 =
                () -> nodes("a").pod("lb", "a", "", "ports: [{containerPort: 1, hostPort: 80, hostIP: 10.0.0.1}]");
        String inits = "containers: [{name: app, resources: {requests: {cpu: 1}}}], initContainers: [%s, %s]";
        String sidecar = "{name: side, restartPolicy: Always, resources: {requests: {cpu: 2}}}";
        String init = "{name: init, resources: {requests: {cpu: 3}}}";
        String disk = "volumes: [{name: d, gcePersistentDisk: {pdName: one, readOnly: %s}}]";
        return Stream.of(
                arguments(
                        "a cordon comes before a taint",
                        nodes("a cordoned k=v:NoSchedule"),
                        "",
                        "1 node(s) were unschedulable"),
                arguments("a cordon can be tolerated", nodes("a cordoned"), "tolerations: [{operator: Exists}]", FITS),
                arguments("a preference is no taint", nodes("a k=v:PreferNoSchedule"), "", FITS),
                arguments("Equal compares the value", nodes("a k=v:NoSchedule"), "tolerations: [{key: k}]", TAINTED),
                arguments(
                        "an empty effect matches any",
                        nodes("a k=v:NoExecute"),
                        "tolerations: [{key: k, value: v}]",
                        FITS),
                arguments(
                        "not-ready is tolerated only for NoExecute",
                        nodes("a node.kubernetes.io/not-ready:NoSchedule"),
                        "",
                        TAINTED),
                arguments(
                        "NotIn passes an absent label",
                        nodes("a"),
                        requiring("{key: k, operator: NotIn, values: [v]}"),
                        FITS),
                arguments(
                        "Gt is strict", nodes("a k=5"), requiring("{key: k, operator: Gt, values: ['5']}"), UNSELECTED),
                arguments(
                        "Lt compares numbers",
                        nodes("a k=9"),
                        requiring("{key: k, operator: Lt, values: ['10']}"),
                        FITS),
                arguments(
                        "Lt fails a label that is no number",
                        nodes("a k=x"),
                        requiring("{key: k, operator: Lt, values: ['10']}"),
                        UNSELECTED),
                arguments("an empty term matches nothing", nodes("a"), requiring(""), UNSELECTED),
                arguments(
                        "any address meets one address",
                        port80.get(),
                        "ports: [{containerPort: 1, hostPort: 80}]",
                        PORT_TAKEN),
                arguments(
                        "two addresses share a port",
                        port80.get(),
                        "ports: [{containerPort: 1, hostPort: 80, hostIP: 10.0.0.2}]",
                        FITS),
                arguments(
                        "two protocols share a port",
                        port80.get(),
                        "ports: [{containerPort: 1, hostPort: 80, protocol: UDP}]",
                        FITS),
                arguments(
                        "hostNetwork makes container ports host ports",
                        port80.get(),
                        "hostNetwork: true, ports: [{containerPort: 80}]",
                        PORT_TAKEN),
                arguments("the whole node may be requested", nodes("a"), "requests: {cpu: 4}", FITS),
                arguments(
                        "every short resource is told",
                        nodes("a"),
                        "requests: {cpu: 5, memory: 9Gi}",
                        "1 Insufficient cpu, 1 Insufficient memory"),
                arguments(
                        "zero passes an overfull node",
                        nodes("a").pod("big", "a", "", "requests: {cpu: 9}"),
                        "requests: {cpu: 0}",
                        FITS),
                arguments(
                        "an init container counts the sidecars before it",
                        nodes("a"),
                        inits.formatted(sidecar, init),
                        "1 Insufficient cpu"),
                arguments("but not those after it", nodes("a"), inits.formatted(init, sidecar), FITS),
                arguments(
                        "a pod-level request replaces the sum",
                        nodes("a"),
                        "resources: {requests: {cpu: 5}}, requests: {cpu: 1}",
                        "1 Insufficient cpu"),
                arguments(
                        "a pod-level limit yields to containers' requests",
                        nodes("a"),
                        "resources: {limits: {cpu: 5}}, requests: {cpu: 1}",
                        FITS),
                arguments(
                        "a pod-level limit alone is the request",
                        nodes("a"),
                        "resources: {limits: {cpu: 5}}",
                        "1 Insufficient cpu"),
                arguments(
                        "readers share an inline disk",
                        nodes("a").pod("p", "a", "", disk.formatted(true)),
                        disk.formatted(true),
                        FITS),
                arguments(
                        "a writer does not",
                        nodes("a").pod("p", "a", "", disk.formatted(true)),
                        disk.formatted(false),
                        "1 node(s) had no available disk"),
                arguments(
                        "a missing claim replaces the tally",
                        nodes("a"),
                        "volumes: [{name: v, persistentVolumeClaim: {claimName: x}}]",
                        "persistentvolumeclaim \"x\" not found"),
                arguments(
                        "anti-affinity passes a node without the key",
                        nodes("a").pod("p", "a", "app: web", ""),
                        ONE_PER_ZONE,
                        FITS),
                arguments(
                        "anti-affinity stays in its namespace",
                        nodes("a").pod("other/p", "a", "app: web", ""),
                        ONE_PER_NODE,
                        FITS),
                arguments(
                        "anti-affinity is symmetric",
                        nodes("a").pod("p", "a", "", ONE_PER_NODE),
                        "",
                        "1 node(s) didn't satisfy existing pods anti-affinity rules"),
                arguments(
                        "the first pod is its own partner", nodes("a zone=a"), joining("app: web", Labels.ZONE), FITS),
                arguments(
                        "but needs the key",
                        nodes("a"),
                        joining("app: web", Labels.ZONE),
                        "1 node(s) didn't match pod affinity rules"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("rules")
    void saysWhatTheSchedulerSays(String rule, Scenario cluster, String podSpec, String reason) {
        Judgement judgement = cluster.judge(workload("Pod", "", podSpec));

        assertThat(judgement.placed()).isEqualTo(reason.equals(FITS) ? 1 : 0);
        assertThat(judgement.schedulerMessage())
                .isEqualTo(reason.equals(FITS) ? null : "0/1 nodes are available: " + reason + ".");
    }

    @Test
    void sortsTheFitErrorAsText() {
        String tainted = IntStream.range(0, 10)
                .mapToObj(node -> "t" + node + " k=v:NoSchedule")
                .collect(Collectors.joining(";"));

        assertThat(nodes(tainted + "; a; b")
                        .judge(deployment(1, "requests: {cpu: 5}"))
                        .schedulerMessage())
                .isEqualTo("0/12 nodes are available: 10 node(s) had untolerated taint(s), 2 Insufficient cpu.");
    }
}
