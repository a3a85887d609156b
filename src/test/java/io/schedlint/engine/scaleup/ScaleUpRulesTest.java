package io.schedlint.engine.scaleup;

import static io.schedlint.engine.scaleup.Autoscaled.SYSTEM;
import static io.schedlint.engine.scaleup.Autoscaled.TYPE;
import static io.schedlint.engine.scaleup.Autoscaled.XLARGE;
import static io.schedlint.engine.scaleup.Autoscaled.clusterAutoscaler;
import static io.schedlint.engine.scaleup.Autoscaled.karpenter;
import static io.schedlint.engine.scaleup.Autoscaled.named;
import static io.schedlint.engine.scaleup.Autoscaled.nodePool;
import static io.schedlint.engine.scaleup.Autoscaled.outlook;
import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.ONE_PER_ZONE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.release.Release;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Threshold;
import io.schedlint.model.settings.Mode;
import io.schedlint.testing.Scenario;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Rules that no recording shows. The right values are model-labelled, from the autoscalers' sources. */
class ScaleUpRulesTest {
    private static final String THREE = "requests: {cpu: 3}";
    private static final String UUID = "-0ac5e2b4-7d1f-4c3a-9b2e-5f6a7b8c9d0e";
    private static final String GROUP = " eks.amazonaws.com/nodegroup=";

    private static Scenario withDaemonSets(Scenario cluster, int count, String pod) {
        IntStream.range(0, count)
                .forEach(index -> cluster.with(named("agent-" + index, workload("DaemonSet", "", pod))));
        return cluster;
    }

    private static Scenario withClaim(Scenario cluster, String type, String nodeName) {
        return cluster.with("karpenter.sh/v1", "NodeClaim", "claim", """
                metadata: {labels: {karpenter.sh/nodepool: default, %s: %s}},
                status: {nodeName: '%s', capacity: {cpu: 4, memory: 30Gi}, allocatable: {cpu: 3900m, memory: 29Gi, pods: 58}}""".formatted(TYPE, type, nodeName));
    }

    private static String type(String name) {
        return "{key: " + TYPE + ", operator: In, values: [" + name + "]}";
    }

    static Stream<Arguments> karpenterRules() {
        String port = "ports: [{containerPort: 80, hostPort: 80}]";
        return Stream.of(
                arguments(
                        "pods share a node while a type holds them",
                        karpenter("", ""),
                        deployment(20, THREE),
                        "waits default+1",
                        ""),
                arguments(
                        "the promise gives the limit",
                        karpenter(XLARGE, "limits: {cpu: 20},"),
                        deployment(4, THREE),
                        "waits default+4",
                        "which takes it to 16 of its 20 cpus"),
                arguments(
                        "the pool of more weight comes first",
                        nodePool(karpenter(XLARGE, ""), "spot", XLARGE, "weight: 9, limits: {cpu: 4},"),
                        deployment(3, THREE),
                        "waits spot+1 default+2",
                        ""),
                arguments(
                        "DaemonSets take pod slots",
                        withDaemonSets(karpenter(type("t3.small"), ""), 11, ""),
                        deployment(1, ""),
                        "unknown",
                        "11 pod slots"),
                arguments(
                        "and leave the others",
                        withDaemonSets(karpenter(type("t3.small"), ""), 9, ""),
                        deployment(4, ""),
                        "waits default+2",
                        ""),
                arguments(
                        "the NodeClass may set maxPods",
                        withDaemonSets(karpenter(type("t3.small"), "", "kubelet: {maxPods: 20}"), 11, ""),
                        deployment(1, ""),
                        "waits default+1",
                        ""),
                arguments(
                        "and what the kubelet reserves",
                        karpenter(XLARGE, "", "kubelet: {systemReserved: {cpu: 1}}"),
                        deployment(1, THREE),
                        "unknown",
                        "2900m"),
                arguments(
                        "the default disk is small",
                        karpenter(XLARGE, ""),
                        deployment(1, "requests: {ephemeral-storage: 50Gi}"),
                        "unknown",
                        "17Gi"),
                arguments(
                        "unless the NodeClass enlarges it",
                        karpenter(XLARGE, "", "blockDeviceMappings: [{ebs: {volumeSize: 100Gi}}]"),
                        deployment(1, "requests: {ephemeral-storage: 50Gi}"),
                        "waits default+1",
                        ""),
                arguments(
                        "a DaemonSet holds its host port",
                        withDaemonSets(karpenter(XLARGE, ""), 1, port),
                        deployment(1, port),
                        "never",
                        "DaemonSet agent-0"),
                arguments(
                        "a type outside the table is not promised",
                        karpenter(type("z1d.xlarge"), ""),
                        deployment(1, THREE),
                        "waits may",
                        ""),
                arguments(
                        "until a NodeClaim shows it",
                        withClaim(karpenter(type("z1d.xlarge"), ""), "z1d.xlarge", "gone"),
                        deployment(1, THREE),
                        "waits default+1",
                        ""),
                arguments(
                        "nor is a label that the table does not know",
                        karpenter("", ""),
                        deployment(1, "nodeSelector: {karpenter.k8s.aws/instance-local-nvme: '75'}"),
                        "waits may",
                        ""),
                arguments(
                        "nor a zone that nothing shows",
                        nodePool(nodes(SYSTEM), "default", "", ""),
                        deployment(2, ONE_PER_ZONE),
                        "waits may",
                        ""),
                arguments(
                        "nor a capacity reservation",
                        karpenter("", ""),
                        deployment(1, "nodeSelector: {karpenter.sh/capacity-type: reserved}"),
                        "waits may",
                        ""),
                arguments(
                        "nor more nodes than are simulated",
                        karpenter("", ""),
                        deployment(1001, ONE_PER_NODE),
                        "waits may",
                        ""),
                arguments(
                        "a pool at its limit on nodes adds none",
                        nodePool(nodes("own karpenter.sh/nodepool=default"), "default", "", "limits: {nodes: 1},"),
                        deployment(2, THREE),
                        "waits stuck",
                        "its limit is 1 node"),
                arguments(
                        "its own nodes count against the limit",
                        nodePool(nodes("own karpenter.sh/nodepool=default"), "default", XLARGE, "limits: {cpu: 8},"),
                        deployment(3, THREE),
                        "never",
                        "only 2 of the 3"),
                arguments(
                        "replicas that must share a node get one",
                        karpenter("", ""),
                        deployment(3, THREE + ", " + Scenario.joining("app: web", "kubernetes.io/hostname")),
                        "waits default+1",
                        ""),
                arguments(
                        "a quota still holds",
                        karpenter("", "").quota("hard: {pods: 3}").pod("other", "system", "", ""),
                        deployment(3, THREE),
                        "waits stuck",
                        "ResourceQuota"),
                arguments(
                        "a Job gets on with fewer pods",
                        karpenter(XLARGE, "limits: {cpu: 8},"),
                        workload("Job", "parallelism: 5, completions: 9", THREE),
                        "waits may",
                        "2 of the 5 pods will run at a time"));
    }

    static Stream<Arguments> clusterAutoscalerRules() {
        String two = "small" + GROUP + "small cpu:2; large" + GROUP + "large";
        String flags =
                "containers: [{name: main, image: app, command: [sh, -c, './cluster-autoscaler --token=secret %s']}]";
        return Stream.of(
                arguments(
                        "EKS names a group after its label",
                        clusterAutoscaler(two, "eks-small" + UUID + " 1 9; eks-large" + UUID + " 1 3"),
                        deployment(3, THREE),
                        "waits eks-large" + UUID + "+2",
                        "3 of its 3 nodes"),
                arguments(
                        "and another group's room is no help",
                        clusterAutoscaler(two, "eks-small" + UUID + " 1 9; eks-large" + UUID + " 1 1"),
                        deployment(2, THREE),
                        "never",
                        "maximum size is 1 node"),
                arguments(
                        "eksctl",
                        clusterAutoscaler(
                                "a alpha.eksctl.io/nodegroup-name=web; b cpu:1",
                                "eksctl-shop-nodegroup-web-NodeGroup-X1 1 2"),
                        deployment(2, THREE),
                        "waits eksctl-shop-nodegroup-web-NodeGroup-X1+1",
                        ""),
                arguments(
                        "AKS",
                        clusterAutoscaler("a kubernetes.azure.com/agentpool=web; b cpu:1", "aks-web-123-vmss 1 2"),
                        deployment(2, THREE),
                        "waits aks-web-123-vmss+1",
                        ""),
                arguments(
                        "GKE",
                        clusterAutoscaler(
                                "gke-shop-web-1a-x7; gke-shop-db-2b-k9 cpu:1",
                                "zones/a/instanceGroups/gke-shop-web-1a-grp 1 2"),
                        deployment(2, THREE),
                        "waits gke-shop-web-1a-grp+1",
                        ""),
                arguments(
                        "the only group has the only nodes",
                        clusterAutoscaler("a", "asg 1 2"),
                        deployment(2, THREE),
                        "waits asg+1",
                        ""),
                arguments(
                        "groups that cannot be identified promise nothing",
                        clusterAutoscaler("a; b cpu:1", "one 1 2; other 1 1"),
                        deployment(2, THREE),
                        "waits may",
                        ""),
                arguments(
                        "nor does a tenant's status",
                        clusterAutoscaler("a", "asg 1 2", "tenant", "Healthy"),
                        deployment(2, THREE),
                        "waits may",
                        ""),
                arguments(
                        "nor a zone that only some members have",
                        clusterAutoscaler("a zone=x; b zone=y", "asg 2 9"),
                        deployment(2, THREE + ", nodeSelector: {topology.kubernetes.io/zone: x}"),
                        "waits may",
                        ""),
                arguments(
                        "nor a taint that only some have",
                        clusterAutoscaler("a; b repair:NoSchedule", "asg 2 9"),
                        deployment(2, THREE),
                        "waits may",
                        ""),
                arguments(
                        "a cordoned node is not copied",
                        clusterAutoscaler("a; b repair:NoSchedule cordoned", "asg 2 9"),
                        deployment(2, THREE),
                        "waits asg+1",
                        ""),
                arguments(
                        "if all are, the cloud's template is used",
                        clusterAutoscaler("a cordoned", "asg 1 9"),
                        deployment(1, THREE),
                        "waits asg+1",
                        ""),
                arguments(
                        "which lacks their taints",
                        clusterAutoscaler("a repair:NoSchedule cordoned", "asg 1 9"),
                        deployment(1, THREE),
                        "waits may",
                        ""),
                arguments(
                        "an unhealthy cluster does not grow",
                        clusterAutoscaler("a", "asg 1 9", "kube-system", "Unhealthy"),
                        deployment(2, THREE),
                        "waits stuck",
                        "unhealthy"),
                arguments(
                        "nor an unhealthy group",
                        clusterAutoscaler("a", "asg 1 9 Unhealthy"),
                        deployment(2, THREE),
                        "waits stuck",
                        "unhealthy"),
                arguments(
                        "nor an empty group in backoff",
                        clusterAutoscaler("a", "gpu 0 9 Backoff"),
                        deployment(2, THREE),
                        "waits stuck",
                        "backoff"),
                arguments(
                        "an expendable pod gets no node",
                        clusterAutoscaler("a", "asg 1 9")
                                .with("scheduling.k8s.io/v1", "PriorityClass", "low", "value: -11"),
                        deployment(2, THREE + ", priorityClassName: low"),
                        "waits stuck",
                        "priority is below -10"),
                arguments(
                        "unless a flag moves the cutoff",
                        clusterAutoscaler("a", "asg 1 9")
                                .with("scheduling.k8s.io/v1", "PriorityClass", "low", "value: -11")
                                .pod(
                                        "kube-system/cluster-autoscaler",
                                        "a",
                                        "",
                                        flags.formatted("--expendable-pods-priority-cutoff -20")),
                        deployment(2, THREE + ", priorityClassName: low"),
                        "waits asg+1",
                        ""),
                arguments(
                        "other groups count towards the total",
                        clusterAutoscaler("a" + GROUP + "asg; b cpu:1", "asg 1 9")
                                .pod("kube-system/cluster-autoscaler", "a", "", flags.formatted("--max-nodes-total=2")),
                        deployment(2, THREE),
                        "waits stuck",
                        "--max-nodes-total=2"),
                arguments(
                        "a tenant's pod sets no total",
                        clusterAutoscaler("a", "asg 1 9")
                                .pod("cluster-autoscaler", "a", "", flags.formatted("--max-nodes-total=1")),
                        deployment(2, THREE),
                        "waits asg+1",
                        ""),
                arguments(
                        "a new node runs the DaemonSet that a pod must join",
                        clusterAutoscaler("a", "asg 1 9")
                                .running(withLabel(named("cache", workload("DaemonSet", "", ""))), "a"),
                        deployment(2, THREE + ", " + Scenario.joining("app: cache", "kubernetes.io/hostname")),
                        "waits asg+1",
                        ""),
                arguments(
                        "a declared group grows from zero",
                        nodes("a cpu:1")
                                .settings("nodePools: [{name: big, maxNodes: 2, allocatable: {cpu: 8, memory: 8Gi}}]"),
                        deployment(3, THREE),
                        "waits big+2",
                        ""));
    }

    private static ObjectNode withLabel(ObjectNode daemonSet) {
        daemonSet.withObject("/spec/template/metadata/labels").put("app", "cache");
        daemonSet.withObject("/spec/selector/matchLabels").put("app", "cache");
        return daemonSet;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"karpenterRules", "clusterAutoscalerRules"})
    void foresees(String rule, Scenario cluster, ObjectNode workload, String outlook, String words) {
        Judgement judgement = cluster.judge(workload);

        assertThat(outlook(judgement)).as("%s", judgement.findings()).isEqualTo(outlook);
        assertThat(judgement.findings().toString()).contains(words);
        boolean isStuck = outlook.equals("never") || outlook.endsWith("stuck");
        assertThat(Mode.STRICT.denies(judgement)).isEqualTo(isStuck);
        assertThat(Threshold.STUCK.isReachedBy(judgement)).isEqualTo(isStuck);
    }

    @ParameterizedTest(name = "{0} pods of {1}")
    @CsvSource({"3, cpu: 3", "1, cpu: 5", "7, cpu: 1500m", "2, memory: 20Gi", "40, cpu: 700m"})
    void theLimitThatAFixNamesGetsEveryPodRunning(int replicas, String request) {
        String family = "{key: karpenter.k8s.aws/instance-family, operator: In, values: [m5]}";
        ObjectNode workload = deployment(replicas, "requests: {" + request + "}");
        List<Fix> fixes = karpenter(family, "limits: {cpu: 6},").judge(workload).fixes();

        String limit = fixes.get(fixes.size() - 1)
                .description()
                .replace("raise the limits of NodePool default to at least cpu ", "");

        assertThat(karpenter(family, "limits: {cpu: " + limit + "},")
                        .judge(workload)
                        .scaleUp())
                .isNotEmpty();
    }

    @ParameterizedTest(name = "a limit of {0} cpus")
    @CsvSource({"8, waits default+1", "4, waits stuck"})
    void theWorkloadsOfAReleaseShareALimit(int limit, String outlook) {
        Release release = karpenter(XLARGE, "limits: {cpu: " + limit + "},")
                .release(named("x", deployment(1, THREE)), named("y", deployment(1, THREE)));

        assertThat(release.parts()).extracting(Autoscaled::outlook).containsExactly(outlook, outlook);
        assertThat(Threshold.STUCK.isReachedBy(release.whole())).isEqualTo(outlook.endsWith("stuck"));
    }

    @Test
    void aWorkloadThatLosesItsRoomToAnotherGetsANode() {
        Release release = clusterAutoscaler("a", "asg 1 2")
                .release(named("x", deployment(1, THREE)), named("y", deployment(1, THREE)));

        assertThat(release.parts()).extracting(Autoscaled::outlook).containsExactly("schedulable", "waits asg+1");
        assertThat(release.whole().findings()).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            nodeSelector: {pool: genral} | general
            requests: {cpu: 500}         | 500m""")
    void aTypoIsRepairedBesideAGroupAtZero(String pod, String meant) {
        Judgement judgement = clusterAutoscaler("a pool=general", "gpu 0 4").judge(deployment(1, pod));

        assertThat(outlook(judgement)).isEqualTo("waits may");
        assertThat(judgement.fixes())
                .singleElement()
                .satisfies(fix -> assertThat(fix.description()).contains(meant));
    }

    @Test
    void thePromisedNodesHoldThePodsAndALimitOfJustThoseIsEnough() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            String rule = List.of("", ONE_PER_NODE, ONE_PER_ZONE, Scenario.spread("topology.kubernetes.io/zone", ""))
                    .get(random.nextInt(4));
            int replicas = 1 + random.nextInt(6);
            int millicores = 500 + random.nextInt(3400);
            ObjectNode workload = deployment(replicas, "requests: {cpu: " + millicores + "m}, " + rule);
            List<AddedNodes> unlimited = karpenter(XLARGE, "").judge(workload).scaleUp();
            int nodes = unlimited.isEmpty() ? 0 : unlimited.get(0).nodes();

            assertThat(unlimited.isEmpty()).as("seed %s", seed).isEqualTo(rule.equals(ONE_PER_ZONE) && replicas > 3);
            assertThat(nodes == 0 || nodes * (3900 / millicores) >= replicas)
                    .as("seed %s", seed)
                    .isTrue();
            assertThat(karpenter(XLARGE, "limits: {cpu: " + 4 * nodes + "},")
                            .judge(workload)
                            .scaleUp())
                    .as("seed %s", seed)
                    .hasSameSizeAs(unlimited);
        }
    }
}
