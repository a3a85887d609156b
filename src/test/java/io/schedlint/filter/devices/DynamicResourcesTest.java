package io.schedlint.filter.devices;

import static io.schedlint.testing.Gpus.CLAIMS;
import static io.schedlint.testing.Gpus.SHARES;
import static io.schedlint.testing.Gpus.cluster;
import static io.schedlint.testing.Gpus.exactly;
import static io.schedlint.testing.Gpus.held;
import static io.schedlint.testing.Gpus.object;
import static io.schedlint.testing.Gpus.selectors;
import static io.schedlint.testing.Gpus.shared;
import static io.schedlint.testing.Gpus.slice;
import static io.schedlint.testing.Gpus.template;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.Kind;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DynamicResourcesTest {
    private static final String NUMA = ", constraints: [{matchAttribute: gpu.example.com/numa}]";
    private static final String ALL = "allocationMode: All";
    private static final String H100 = selectors("@.model == 'h100'");
    private static final String EXTENDED = "limits: {example.com/gpu: 2}";
    private static final String TAINTED = "taints: [{key: ecc, effect: NoSchedule}]";
    private static final String TYPE = " node.kubernetes.io/instance-type=g5";

    private static Scenario asking(String nodes, String fields) {
        return cluster(nodes).with(template(exactly(fields)));
    }

    private static Scenario on(String version, Scenario scenario) {
        return scenario.settings("kubernetesVersion: '" + version + "'");
    }

    private static Scenario busy(Scenario scenario, String pool) {
        return scenario.pod("other", pool.substring(0, 1), "", "").with(held("other-gpu", "other", pool, 0));
    }

    private static Scenario rolling(String nodes) {
        return asking(nodes, "").running(deployment(1, CLAIMS), "a").with(held("web-0-gpu", "web-0", "a-t4", 0));
    }

    private static ObjectNode withPool(ObjectNode slice, String pool, int generation, int slices) {
        slice.withObject("/spec/pool")
                .put("name", pool)
                .put("generation", generation)
                .put("resourceSliceCount", slices);
        return slice;
    }

    private static Arguments row(String rule, Scenario cluster, int replicas, String outcome) {
        return arguments(rule, cluster, deployment(replicas, CLAIMS), outcome);
    }

    static Stream<Arguments> counting() {
        String two =
                "requests: [{name: any, exactly: {deviceClassName: gpu}}, {name: best, exactly: {deviceClassName: gpu, "
                        + H100 + "}}]";
        String either = "requests: [{name: gpu, firstAvailable: [{name: big, deviceClassName: gpu, " + H100
                + "}, {name: small, deviceClassName: gpu, count: 2}]}]";
        return Stream.of(
                row("a device serves one pod", asking("a 2*t4; b 1*t4; c", ""), 3, "schedulable 3/3"),
                row("and no more", asking("a 2*t4; b 1*t4; c", ""), 4, "never 3/4 device-count"),
                row(
                        "a pod's devices are on one node",
                        asking("a 4*t4; b 4*t4", "count: 8"),
                        1,
                        "never 0/1 device-count"),
                row(
                        "what is left over on two nodes makes no pod",
                        asking("a 3*t4; b 3*t4", "count: 2"),
                        3,
                        "never 2/3 device-count"),
                row(
                        "All takes a node's matching devices",
                        asking("a 4*t4; b 1*t4; c", ALL),
                        3,
                        "never 2/3 device-count"),
                row("All needs every one free", busy(asking("a 4*t4", ALL), "a-t4"), 1, "waits 0/1 device-in-use"),
                row("held devices come free", busy(asking("a 2*t4", ""), "a-t4"), 2, "waits 1/2 device-in-use"),
                row(
                        "an earlier request gives way to a later one",
                        cluster("a 1*h100 1*t4").with(template(two)),
                        1,
                        "schedulable 1/1"),
                row(
                        "two requests do not share a device",
                        cluster("a 1*h100").with(template(two)),
                        1,
                        "never 0/1 device-count"),
                row(
                        "each node takes the first alternative that works there",
                        cluster("a 1*h100; b 3*t4").with(template(either)),
                        2,
                        "schedulable 2/2"),
                row(
                        "alternatives are bounded together",
                        cluster("a 1*h100; b 3*t4").with(template(either)),
                        3,
                        "never 2/3 device-count"),
                row(
                        "matching devices come from one group",
                        cluster("a 4*t4").with(template(exactly("count: 2") + NUMA)),
                        2,
                        "schedulable 2/2"),
                row(
                        "which may be too small",
                        cluster("a 64*t4").with(template(exactly("count: 3") + NUMA)),
                        1,
                        "never 0/1 device-count"),
                row(
                        "distinct devices come from several",
                        cluster("a 4*t4").with(template(exactly("count: 3") + NUMA.replace("match", "distinct"))),
                        1,
                        "never 0/1 device-count"),
                row(
                        "a device on the network is counted once",
                        asking("a; b", "").with(slice("net", "allNodes: true", 3, "t4", "")),
                        4,
                        "never 3/4 device-count"),
                row(
                        "and reaches the nodes that it selects",
                        asking("a; b rack=1 k=v:NoSchedule", "")
                                .with(slice(
                                        "net",
                                        "nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Exists}]}]}",
                                        1,
                                        "t4",
                                        "")),
                        1,
                        "never 0/1 taint"),
                row(
                        "admin access takes nothing and waits for nothing",
                        busy(asking("a 1*t4", "adminAccess: true"), "a-t4")
                                .with(
                                        "v1",
                                        "Namespace",
                                        "shop",
                                        "metadata: {labels: {resource.kubernetes.io/admin-access: 'true'}}"),
                        3,
                        "schedulable 3/3"),
                row(
                        "but needs the namespace's label",
                        asking("a 1*t4", "adminAccess: true"),
                        1,
                        "waits 0/1 claim-missing"),
                row(
                        "only a pool's newest generation counts",
                        asking("a 4*t4", "count: 2")
                                .with(withPool(slice("next", "nodeName: a", 1, "t4", ""), "a-t4", 2, 1)),
                        1,
                        "never 0/1 device-count"),
                arguments(
                        "priority evicts no pod for a device",
                        busy(asking("a 1*t4", ""), "a-t4"),
                        deployment(1, CLAIMS + ", priorityClassName: system-cluster-critical"),
                        "waits 0/1 device-in-use"),
                arguments(
                        "a daemon runs where the devices are",
                        asking("a 1*t4; b", ""),
                        workload("DaemonSet", "", CLAIMS),
                        "waits 1/2 device-selector"));
    }

    static Stream<Arguments> sharing() {
        String large = SHARES + ", requests: {cpu: 2}";
        return Stream.of(
                arguments(
                        "pods share one claim's device",
                        cluster("a 1*t4").with(shared(exactly(""))),
                        deployment(5, SHARES),
                        "schedulable 5/5"),
                arguments(
                        "and so its node",
                        cluster("a 1*t4; b 1*t4").with(shared(exactly(""))),
                        deployment(3, large),
                        "never 2/3 device-in-use no-room"),
                arguments(
                        "which the scheduler may choose badly",
                        cluster("a 1*t4; b 1*t4 pods:2").with(shared(exactly(""))),
                        deployment(3, SHARES + ", requests: {cpu: 100m}"),
                        "waits 2/3 pod-slots device-in-use"),
                arguments(
                        "a user holds it there",
                        cluster("a 1*t4 cordoned; b 1*t4")
                                .pod("other", "a", "", SHARES)
                                .with(held("shared", "other", "a-t4", 0)),
                        deployment(1, SHARES),
                        "waits 0/1 node-unavailable device-in-use"),
                arguments(
                        "without one it is allocated anew",
                        cluster("a 1*t4 cordoned; b 1*t4").with(held("shared", "", "a-t4", 0)),
                        deployment(1, SHARES),
                        "schedulable 1/1"),
                arguments(
                        "an allocation outlives its slice",
                        cluster("a").pod("other", "a", "", SHARES).with(held("shared", "other", "a-t4", 0)),
                        deployment(1, SHARES),
                        "schedulable 1/1"),
                arguments(
                        "a claim has at most 256 users",
                        cluster("a 1*t4 pods:300").with(shared(exactly(""))),
                        deployment(257, SHARES),
                        "waits 256/257 device-in-use"),
                arguments(
                        "an old pod keeps the only device from its successor",
                        rolling("a 1*t4"),
                        deployment(1, CLAIMS + ", image: 'app:2'"),
                        "never 0/1 rollout-deadlock"),
                arguments(
                        "unless it goes first",
                        rolling("a 1*t4"),
                        workload("Deployment", "replicas: 1, strategy: {type: Recreate}", CLAIMS + ", image: 'app:2'"),
                        "schedulable 1/1"),
                arguments(
                        "a pod that stays keeps its device",
                        rolling("a 2*t4"),
                        deployment(3, CLAIMS),
                        "never 2/3 device-count"));
    }

    static Stream<Arguments> errors() {
        String mig = selectors("@.mig");
        return Stream.of(
                row(
                        "an error on one node ends the attempt",
                        asking("a 1*h100; b 1*t4", mig),
                        1,
                        "never 0/1 device-error"),
                row(
                        "but not on a node that another filter turns down",
                        asking("a 1*h100; b 1*t4 k=v:NoSchedule", mig),
                        1,
                        "schedulable 1/1"),
                row(
                        "nor on a device that is in use",
                        busy(asking("a 1*h100; b 1*t4", mig), "b-t4"),
                        1,
                        "schedulable 1/1"),
                row(
                        "among a hundred good nodes the scheduler may never meet it",
                        asking(
                                "a 1*t4"
                                        + IntStream.range(0, 100)
                                                .mapToObj("; n%s 1*h100"::formatted)
                                                .collect(Collectors.joining()),
                                mig),
                        1,
                        "waits 0/1 device-error"),
                row(
                        "All fails on a broken constraint",
                        cluster("a 2*t4; b 4*t4").with(template(exactly(ALL) + NUMA)),
                        1,
                        "never 0/1 device-error"),
                row("a claim holds 32 devices", asking("a 40*t4", "count: 33"), 1, "never 0/1 device-error"),
                row("a template may yet come", cluster("a 1*t4"), 1, "waits 0/1 claim-missing"),
                row(
                        "and so may a class",
                        cluster("a 1*t4").with(template(exactly("").replace("Name: gpu", "Name: tpu"))),
                        1,
                        "waits 0/1 driver-missing"),
                row("a class without devices has none", asking("a", ""), 1, "never 0/1 driver-missing"),
                row(
                        "unless it is new",
                        asking("a", "").with(object("DeviceClass", "gpu", "spec: {}")),
                        1,
                        "waits 0/1 driver-missing"),
                row(
                        "or a GPU node's driver is down",
                        asking("a nvidia.com/gpu.present=true", ""),
                        1,
                        "waits 0/1 driver-missing device-unavailable"),
                row(
                        "a node may come to have what its twin has",
                        asking("a 2*t4" + TYPE + "; b 1*t4" + TYPE, ""),
                        4,
                        "waits 3/4 device-count device-unavailable"),
                row("and no more", asking("a 2*t4" + TYPE + "; b 1*t4" + TYPE, ""), 5, "never 3/5 device-count"));
    }

    static Stream<Arguments> quotas() {
        String devices = "hard: {gpu.deviceclass.resource.k8s.io/devices: 4}";
        return Stream.of(
                row(
                        "a quota counts devices by class",
                        asking("a 8*t4", "count: 2").quota(devices),
                        3,
                        "never 2/3 quota-exceeded"),
                row("All costs 32", asking("a 1*t4", ALL).quota(devices), 1, "never 0/1 quota-exceeded"),
                row(
                        "a quota counts claims",
                        busy(asking("a 8*t4", ""), "a-t4").quota("hard: {count/resourceclaims.resource.k8s.io: 2}"),
                        2,
                        "waits 1/2 quota-exceeded"),
                row(
                        "unless it has a scope",
                        asking("a 8*t4", "count: 8").quota(devices + ", scopes: [NotTerminating]"),
                        1,
                        "schedulable 1/1"));
    }

    static Stream<Arguments> uncertainties() {
        String pool = "nodePools: [{name: gpus, maxNodes: 3, labels: {}, allocatable: {cpu: 8, memory: 32Gi}}]";
        String partition = "consumesCounters: [{counterSet: card}]";
        return Stream.of(
                row(
                        "a partition may or may not be free",
                        asking("a", "").with(slice("p", "nodeName: a", 2, "t4", partition)),
                        1,
                        "unknown 0/1 resource-claims"),
                row(
                        "which matters only if it is needed",
                        asking("a 1*t4", "").with(slice("p", "nodeName: a", 2, "t4", partition)),
                        1,
                        "schedulable 1/1"),
                row(
                        "a divisible device bounds nothing",
                        asking("a", "count: 2")
                                .with(slice("p", "nodeName: a", 1, "t4", "allowMultipleAllocations: true")),
                        5,
                        "unknown 0/5 resource-claims"),
                row(
                        "a function that we lack proves nothing",
                        asking("a 1*t4", selectors("isURL(@.model)")),
                        1,
                        "unknown 0/1 resource-claims"),
                row(
                        "a pool may bring any device",
                        asking("a 1*t4", H100).settings(pool),
                        1,
                        "unknown 0/1 device-selector autoscaler"),
                row(
                        "slices that were not read may hold any",
                        asking("a", "").unreadable(Kind.RESOURCE_SLICE),
                        1,
                        "unknown 1/1 view-incomplete"),
                arguments(
                        "nothing allocates for a pod that names its node",
                        asking("a 1*t4", ""),
                        deployment(1, CLAIMS + ", nodeName: a"),
                        "unknown 1/1 resource-claims"),
                arguments(
                        "a doubt about devices leaves other proofs standing",
                        asking("a 1*t4", "capacity: {requests: {memory: 1Gi}}"),
                        deployment(1, CLAIMS + ", requests: {cpu: 5}"),
                        "never 0/1 request-too-large resource-claims"));
    }

    static Stream<Arguments> versions() {
        Supplier<Scenario> tainted = () -> asking("a", "").with(slice("p", "nodeName: a", 1, "t4", TAINTED));
        Supplier<Scenario> incomplete =
                () -> asking("a", "").with(withPool(slice("p", "nodeName: a", 1, "t4", ""), "p", 1, 2));
        Supplier<Scenario> ruled = () -> asking("a 1*t4", "")
                .with(object(
                        "DeviceTaintRule",
                        "r",
                        "spec: {deviceSelector: {pool: a-t4}, taint: {key: k, effect: NoExecute}}"));
        ObjectNode beta = object(
                "ResourceClaimTemplate",
                "wanted",
                "spec: {spec: {devices: {requests: [{name: gpu, deviceClassName: gpu, count: 2}]}}}");
        return Stream.of(
                row("1.33 drops the claims", on("1.33", Scenario.nodes("a")), 1, "unknown 1/1 resource-claims"),
                row(
                        "unless a class shows the beta to be on",
                        on("1.33", cluster("a 3*t4").with(beta.put("apiVersion", "resource.k8s.io/v1beta1"))),
                        2,
                        "never 1/2 device-count"),
                row("1.34 uses an incomplete pool", on("1.34", incomplete.get()), 1, "schedulable 1/1"),
                row(
                        "which may hold more",
                        on("1.34", incomplete.get()),
                        2,
                        "waits 1/2 device-count device-unavailable"),
                row("1.35 waits for all of it", on("1.35", incomplete.get()), 1, "waits 0/1 device-unavailable"),
                row("1.35 has no taints on devices", on("1.35", tainted.get()), 1, "schedulable 1/1"),
                row("1.36 has, and they pass", on("1.36", tainted.get()), 1, "waits 0/1 device-unavailable"),
                row(
                        "or are tolerated",
                        on(
                                "1.36",
                                tainted.get().with(template(exactly("tolerations: [{key: ecc, operator: Exists}]")))),
                        1,
                        "schedulable 1/1"),
                row("1.36 has no rules for them", on("1.36", ruled.get()), 1, "schedulable 1/1"),
                row("1.37 has", on("1.37", ruled.get()), 1, "waits 0/1 device-unavailable"),
                arguments(
                        "on 1.35 no class answers for a resource",
                        on("1.35", cluster("a 2*t4")),
                        deployment(1, EXTENDED),
                        "never 0/1 resource-missing"),
                arguments(
                        "on 1.36 one does, beside a device plugin",
                        on("1.36", cluster("a 2*t4; b example.com/gpu:2; c")),
                        deployment(2, EXTENDED),
                        "schedulable 2/2"),
                arguments(
                        "with the devices that it has",
                        on("1.36", cluster("a 3*t4; c")),
                        deployment(2, EXTENDED),
                        "never 1/2 device-count"),
                arguments(
                        "but not on a node that has the resource",
                        on("1.36", cluster("a 2*t4 example.com/gpu:1")),
                        deployment(1, EXTENDED),
                        "never 0/1 request-too-large"),
                arguments(
                        "and under its own name too",
                        on("1.36", cluster("a 2*t4")),
                        deployment(1, "limits: {deviceclass.resource.kubernetes.io/gpu: 2}"),
                        "schedulable 1/1"),
                arguments(
                        "as may a class that was not read",
                        on("1.36", Scenario.nodes("a").unreadable(Kind.DEVICE_CLASS)),
                        deployment(1, EXTENDED),
                        "unknown 0/1 view-incomplete"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"counting", "sharing", "errors", "quotas", "uncertainties", "versions"})
    void judges(String rule, Scenario cluster, ObjectNode workload, String outcome) {
        assertThat(cluster.outcome(workload).replace(" next-rollout", "")).isEqualTo(outcome);
    }

    @Test
    void theWorkloadsOfAReleaseCompeteForDevices() {
        ObjectNode other = deployment(1, CLAIMS);
        other.withObject("/metadata").put("name", "other");
        assertThat(cluster("a 3*t4")
                        .release(template(exactly("count: 2")), deployment(1, CLAIMS), other)
                        .whole()
                        .verdict())
                .isEqualTo(Verdict.WAITS);
        assertThat(cluster("a 4*t4")
                        .release(template(exactly("count: 2")), deployment(1, CLAIMS), other)
                        .whole()
                        .verdict())
                .isEqualTo(Verdict.SCHEDULABLE);
    }

    @Test
    void aReleaseIsNotHeldAgainstAnAllocatableThatAClassMakesUpFor() {
        String request = "requests: {example.com/gpu: 2}, " + EXTENDED;
        ObjectNode other = deployment(1, request);
        other.withObject("/metadata").put("name", "other");
        assertThat(on("1.36", cluster("a 3*t4"))
                        .release(deployment(1, request), other)
                        .whole()
                        .verdict())
                .isEqualTo(Verdict.WAITS);
    }

    @Test
    void aReleasesOwnClaimMeetsTheQuota() {
        Judgement judgement = cluster("a 4*t4")
                .quota("hard: {gpu.deviceclass.resource.k8s.io/devices: 1}")
                .judgeRelease(shared(exactly("count: 2")), deployment(1, SHARES))
                .get(0);
        assertThat(Scenario.summary(judgement)).isEqualTo("waits 0/1 claim-missing");
        assertThat(judgement.findings().get(0).message()).contains("is not created: ResourceQuota budget");
    }
}
