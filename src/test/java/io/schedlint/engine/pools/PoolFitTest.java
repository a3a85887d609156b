package io.schedlint.engine.pools;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.ONE_PER_ZONE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Mode;
import io.schedlint.testing.Scenario;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PoolFitTest {
    private static final String GPU_POOL = "nodePools: [{name: gpu, maxNodes: 2, labels: {pool: gpu}, "
            + "taints: [{key: dedicated, value: gpu, effect: NoSchedule}], allocatable: {cpu: 16, nvidia.com/gpu: 1}}]";
    private static final String TOLERATES = "tolerations: [{key: dedicated, value: gpu}], ";
    private static final String WANTS_GPU = TOLERATES + "nodeSelector: {pool: gpu}, limits: {nvidia.com/gpu: 1}";
    private static final String LARGE = "requests: {cpu: 30}";
    private static final String GROWS = "waits 0/1 autoscaler";

    static Scenario karpenter(String template, String spec, String status) {
        return nodes("a")
                .with(
                        "karpenter.sh/v1",
                        "NodePool",
                        "general",
                        "spec: {" + spec + " template: {metadata: {labels: {team: search}}, spec: {"
                                + "nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, "
                                + template + "}}}, status: {" + status + "}");
    }

    static Scenario karpenter(String requirement) {
        return karpenter("requirements: [" + requirement + "]", "", "");
    }

    static Scenario autoscaler(String nodes, int target, int maxSize) {
        return nodes(nodes).with(Scenario.autoscalerStatus("kube-system", "gpu", target, maxSize));
    }

    static Stream<Arguments> declared() {
        Supplier<Scenario> pool = () -> nodes("a pool=general").settings(GPU_POOL);
        return Stream.of(
                arguments(
                        "a declared pool takes its pods", pool.get(), deployment(2, WANTS_GPU), "waits 0/2 autoscaler"),
                arguments("up to its limit", pool.get(), deployment(3, WANTS_GPU), "never 0/3 total-capacity"),
                arguments(
                        "its present nodes count towards the limit",
                        nodes("g pool=gpu dedicated=gpu:NoSchedule nvidia.com/gpu:1")
                                .settings(GPU_POOL),
                        deployment(3, WANTS_GPU),
                        "never 1/3 total-capacity"),
                arguments("its taints hold", pool.get(), deployment(1, "nodeSelector: {pool: gpu}"), "never 0/1 taint"),
                arguments(
                        "its size holds",
                        pool.get(),
                        deployment(1, TOLERATES + "nodeSelector: {pool: gpu}, " + LARGE),
                        "never 0/1 request-too-large"),
                arguments(
                        "a typo of its label is proved",
                        pool.get(),
                        deployment(1, TOLERATES + "nodeSelector: {pool: gpuu}"),
                        "never 0/1 selector-value"),
                arguments(
                        "its nodes get the standard labels",
                        pool.get(),
                        deployment(1, TOLERATES + "nodeSelector: {kubernetes.io/os: linux}"),
                        GROWS),
                arguments(
                        "it serves a cluster without nodes",
                        nodes("").settings(GPU_POOL),
                        deployment(1, WANTS_GPU),
                        "waits 0/1 autoscaler view-incomplete"),
                arguments(
                        "Cluster API declares a pool",
                        nodes("a")
                                .with(
                                        "cluster.x-k8s.io/v1beta1",
                                        "MachineDeployment",
                                        "big",
                                        "spec: {replicas: 0}, metadata: {annotations: {"
                                                + "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: '0', cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: '1', "
                                                + "capacity.cluster-autoscaler.kubernetes.io/cpu: '32', capacity.cluster-autoscaler.kubernetes.io/memory: 64Gi}}"),
                        deployment(1, LARGE),
                        GROWS));
    }

    static Stream<Arguments> nodePools() {
        String spot = "{key: karpenter.sh/capacity-type, operator: In, values: [spot]}";
        return Stream.of(
                arguments("an unbounded pool has any size", karpenter(""), deployment(1, LARGE), GROWS),
                arguments(
                        "instance-cpu bounds a node",
                        karpenter("{key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ['17']}"),
                        deployment(1, LARGE),
                        "never 0/1 request-too-large"),
                arguments(
                        "limits bound the pool",
                        karpenter("", "limits: {cpu: 20},", ""),
                        deployment(1, LARGE),
                        "never 0/1 request-too-large"),
                arguments(
                        "a well-known key may have any value",
                        karpenter(""),
                        deployment(1, "nodeSelector: {karpenter.k8s.aws/instance-family: c7g}"),
                        GROWS),
                arguments(
                        "a deprecated key is renamed",
                        karpenter(""),
                        deployment(1, "nodeSelector: {beta.kubernetes.io/arch: arm64}"),
                        GROWS),
                arguments(
                        "a requirement narrows a well-known key",
                        karpenter(spot),
                        deployment(1, "nodeSelector: {karpenter.sh/capacity-type: on-demand}"),
                        "never 0/1 selector-value"),
                arguments(
                        "an unmentioned custom key matches nothing",
                        karpenter(""),
                        deployment(1, "nodeSelector: {taem: search}"),
                        "never 0/1 selector-key"),
                arguments(
                        "Exists takes any value",
                        karpenter("{key: tenant, operator: Exists}"),
                        deployment(1, "nodeSelector: {tenant: acme}"),
                        GROWS),
                arguments(
                        "a new node has a new name",
                        karpenter(""),
                        deployment(1, "nodeSelector: {kubernetes.io/hostname: gone}"),
                        "never 0/1 selector-value"),
                arguments(
                        "startup taints need no toleration",
                        karpenter("startupTaints: [{key: boot, effect: NoSchedule}]", "", ""),
                        deployment(1, LARGE),
                        GROWS),
                arguments(
                        "a static pool does not grow",
                        karpenter("", "replicas: 1,", "nodes: 1")
                                .with(
                                        "v1",
                                        "Node",
                                        "own",
                                        "metadata: {labels: {karpenter.sh/nodepool: general, team: search}}, status: {allocatable: {cpu: 2, pods: 9}}"),
                        deployment(1, LARGE),
                        "never 0/1 request-too-large"),
                arguments(
                        "a static pool's node may be yet to register",
                        karpenter("", "replicas: 1,", "nodes: 1"),
                        deployment(1, LARGE),
                        "waits 0/1 autoscaler"),
                arguments(
                        "plain categories have no GPU",
                        karpenter("{key: karpenter.k8s.aws/instance-category, operator: In, values: [c, m]}"),
                        deployment(1, "limits: {nvidia.com/gpu: 1}"),
                        "never 0/1 resource-missing"),
                arguments(
                        "zones bound one-to-a-zone replicas",
                        karpenter("{key: topology.kubernetes.io/zone, operator: In, values: [a, b]}"),
                        deployment(3, "nodeSelector: {team: search}, " + ONE_PER_ZONE),
                        "never 0/3 anti-affinity"));
    }

    static Stream<Arguments> groups() {
        return Stream.of(
                arguments(
                        "a group adds nodes like those that exist",
                        autoscaler("a", 1, 3),
                        deployment(3, ONE_PER_NODE),
                        "waits 1/3 autoscaler"),
                arguments(
                        "up to its maximum",
                        autoscaler("a", 1, 3),
                        deployment(4, ONE_PER_NODE),
                        "never 1/4 anti-affinity total-capacity"),
                arguments(
                        "but no larger ones",
                        autoscaler("a", 1, 3),
                        deployment(1, LARGE),
                        "never 0/1 request-too-large"),
                arguments(
                        "and none with a misspelt label",
                        autoscaler("a disk=ssd", 1, 3),
                        deployment(1, "nodeSelector: {disk: sdd}"),
                        "never 0/1 selector-value"),
                arguments(
                        "at its maximum the cluster is fixed",
                        autoscaler("a", 1, 1),
                        deployment(2, ONE_PER_NODE),
                        "never 1/2 anti-affinity total-capacity"),
                arguments(
                        "a group at zero may have any shape",
                        autoscaler("a", 0, 3),
                        deployment(1, LARGE),
                        "waits 0/1 request-too-large autoscaler"),
                arguments(
                        "until it is declared",
                        autoscaler("a", 0, 3).settings(GPU_POOL),
                        deployment(1, LARGE),
                        "never 0/1 request-too-large"),
                arguments(
                        "a quota holds whatever grows",
                        autoscaler("a", 0, 3).quota("hard: {pods: 0}"),
                        deployment(1, ""),
                        "never 0/1 quota-exceeded"));
    }

    static Stream<Arguments> platforms() {
        String invented = "nodeSelector: {group: web}";
        return Stream.of(
                arguments(
                        "Autopilot makes GPU nodes",
                        nodes("gk3-a"),
                        deployment(
                                1,
                                "limits: {nvidia.com/gpu: 1}, nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}"),
                        GROWS),
                arguments(
                        "and labels that are also tolerated",
                        nodes("gk3-a"),
                        deployment(1, invented + ", tolerations: [{key: group, value: web}]"),
                        GROWS),
                arguments("but no others", nodes("gk3-a"), deployment(1, invented), "never 0/1 selector-key"),
                arguments(
                        "the setting overrides the signs",
                        nodes("gk3-a").settings("provisioning: none"),
                        deployment(1, LARGE),
                        "never 0/1 request-too-large"),
                arguments(
                        "Fargate ignores selectors",
                        nodes("a").settings("provisioning: fargate"),
                        deployment(1, invented),
                        "waits 0/1 selector-key autoscaler"),
                arguments(
                        "but has a largest size",
                        nodes("a").settings("provisioning: fargate"),
                        deployment(1, LARGE),
                        "never 0/1 request-too-large"),
                arguments(
                        "a virtual node's size is nominal",
                        nodes("v type=virtual-kubelet"),
                        deployment(1, LARGE),
                        "waits 0/1 no-room"),
                arguments(
                        "a start-up taint passes",
                        nodes("a ebs.csi.aws.com/agent-not-ready:NoExecute"),
                        deployment(1, ""),
                        "waits 0/1 node-unavailable"),
                arguments(
                        "a removal taint passes",
                        nodes("a ToBeDeletedByClusterAutoscaler=17:NoSchedule"),
                        deployment(1, ""),
                        "waits 0/1 node-unavailable"),
                arguments(
                        "a declared taint passes",
                        nodes("a warming:NoSchedule").settings("passingTaints: [warming]"),
                        deployment(1, ""),
                        "waits 0/1 node-unavailable"),
                arguments(
                        "a new GPU node waits for its driver",
                        nodes("g nvidia.com/gpu.present=true"),
                        deployment(1, "limits: {nvidia.com/gpu: 1}"),
                        "waits 0/1 node-unavailable"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"declared", "nodePools", "groups", "platforms"})
    void judges(String rule, Scenario cluster, ObjectNode workload, String outcome) {
        assertThat(cluster.outcome(workload)).isEqualTo(outcome);
    }

    static Stream<Arguments> supply() {
        return Stream.of(
                arguments("a ready pool", karpenter("", "", "conditions: [{type: Ready, status: 'True'}]"), false),
                arguments("an unready pool", karpenter("", "", "conditions: [{type: Ready, status: 'False'}]"), true),
                arguments("a pool at its limit", karpenter("", "limits: {cpu: 100},", "resources: {cpu: 96}"), true));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("supply")
    void strictModeSparesOnlyWhatAPoolWillSupplyNow(String pool, Scenario cluster, boolean isDenied) {
        Judgement judgement = cluster.judge(deployment(1, LARGE));

        assertThat(judgement.verdict()).isEqualTo(Verdict.WAITS);
        assertThat(judgement.findings())
                .anySatisfy(finding -> assertThat(finding.message()).contains("NodePool general"));
        assertThat(Mode.STRICT.denies(judgement)).isEqualTo(isDenied);
    }

    @Test
    void poolsJoinTheVocabulary() {
        assertThat(karpenter("")
                        .judge(deployment(1, "nodeSelector: {team: serach}"))
                        .findings()
                        .get(0)
                        .hint())
                .isEqualTo("did you mean search (NodePool general)?");
    }
}
