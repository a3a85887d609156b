package io.schedlint.engine.pools;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.model.Kind;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Other things that add nodes. The right values are model-labelled, from their sources. */
class PlatformsTest {
    private static final String LARGE = "requests: {cpu: 30}";
    private static final String EKS = "a eks.amazonaws.com/nodegroup=main";
    private static final String GKE = "a cloud.google.com/gke-nodepool=default";
    private static final String SIZED = "#cpu: '32', #memory: 64Gi";
    private static final String CHEAP = "nodeSelector: {cloud.google.com/compute-class: cheap}";

    /** A # stands for the prefix of the capacity annotations. */
    private static Scenario machines(Scenario cluster, String namespace, int replicas, int most, String annotations) {
        return cluster.with("cluster.x-k8s.io/v1beta1", "MachineDeployment", "big", """
            metadata: {namespace: %s, annotations: {@min-size: '0', @max-size: '%s', %s}},
            spec: {replicas: %s, template: {spec: {infrastructureRef: {kind: AWSMachineTemplate, name: big}}}}""".formatted(
                        namespace, most, annotations, replicas)
                .replace("@", "cluster.x-k8s.io/cluster-api-autoscaler-node-group-")
                .replace("#", "capacity.cluster-autoscaler.kubernetes.io/"));
    }

    private static Scenario machines(String nodes, int replicas, int most, String annotations) {
        return machines(nodes(nodes), "shop", replicas, most, annotations);
    }

    private static Scenario withTemplate(String annotations) {
        return machines("a", 0, 2, annotations)
                .with(
                        "infrastructure.cluster.x-k8s.io/v1beta2",
                        "AWSMachineTemplate",
                        "big",
                        "status: {capacity: {cpu: 32, memory: 64Gi, nvidia.com/gpu: 1}}");
    }

    private static Scenario openShift(int replicas, String annotations) {
        return nodes(replicas > 0 ? "a role=infra" : "a")
                .with("machine.openshift.io/v1beta1", "MachineSet", "worker", """
            metadata: {annotations: {@cluster-api-autoscaler-node-group-min-size: '0', @cluster-api-autoscaler-node-group-max-size: '3', %s}},
            spec: {replicas: %s, template: {spec: {metadata: {labels: {role: infra}}}}}""".formatted(annotations, replicas)
                        .replace("@", "machine.openshift.io/"));
    }

    private static Scenario computeClass(String name, boolean makesPools) {
        return nodes(GKE)
                .with(
                        "cloud.google.com/v1",
                        "ComputeClass",
                        name,
                        "spec: {nodePoolAutoCreation: {enabled: " + makesPools + "}}");
    }

    private static Scenario beside(String pod, String labels) {
        return nodes("a").pod("system/" + pod, "a", labels, "");
    }

    static Stream<Arguments> groups() {
        String small = "@vCPU: '4', @memoryMb: '16384'";
        return Stream.of(
                arguments(
                        "the status may be in any namespace",
                        nodes("a").with(Scenario.autoscalerStatus("autoscaler", "main", 1, 9)),
                        8,
                        "requests: {cpu: 3}",
                        Verdict.WAITS),
                arguments(
                        "a group may share a NodePool's name",
                        PoolFitTest.karpenter("", "limits: {cpu: 0},", "")
                                .with(Scenario.autoscalerStatus("kube-system", "general", 1, 3)),
                        3,
                        ONE_PER_NODE,
                        Verdict.WAITS),
                arguments(
                        "two autoscalers may have namesakes",
                        nodes("a")
                                .with(Scenario.autoscalerStatus("one", "main", 1, 2))
                                .with(Scenario.autoscalerStatus("two", "main", 1, 2)),
                        3,
                        ONE_PER_NODE,
                        Verdict.WAITS),
                arguments(
                        "and so may two namespaces",
                        machines(machines("a", 0, 1, SIZED), "other", 0, 1, SIZED),
                        2,
                        LARGE,
                        Verdict.WAITS),
                arguments(
                        "a group copies its live node",
                        machines("a pool=gpu", 1, 5, SIZED),
                        3,
                        "nodeSelector: {pool: gpu}, " + ONE_PER_NODE,
                        Verdict.WAITS),
                arguments("up to its maximum", machines("a cpu:32", 1, 5, SIZED), 6, LARGE, Verdict.NEVER),
                arguments("its last machine may be starting", machines("a", 1, 1, SIZED), 1, LARGE, Verdict.WAITS),
                arguments(
                        "also where it has labels",
                        machines("a", 1, 1, SIZED + ", #labels: pool=big"),
                        1,
                        "nodeSelector: {pool: big}",
                        Verdict.WAITS),
                arguments(
                        "110 pod slots are only usual",
                        machines("a", 0, 1, SIZED + ", #labels: pool=big"),
                        200,
                        "nodeSelector: {pool: big}",
                        Verdict.UNKNOWN),
                arguments(
                        "the template gives the size",
                        withTemplate(""),
                        1,
                        LARGE + ", limits: {nvidia.com/gpu: 1}",
                        Verdict.WAITS),
                arguments("and bounds it", withTemplate(""), 1, "requests: {cpu: 33}", Verdict.NEVER),
                arguments("annotations beat the template", withTemplate("#cpu: '16'"), 1, LARGE, Verdict.NEVER),
                arguments(
                        "an unread template may have devices",
                        machines("a", 0, 2, SIZED),
                        1,
                        "limits: {nvidia.com/gpu: 1}",
                        Verdict.UNKNOWN),
                arguments("with no size any node may come", machines("a", 0, 2, ""), 1, LARGE, Verdict.WAITS),
                arguments(
                        "a MachineSet of OpenShift grows", openShift(1, small), 3, "requests: {cpu: 3}", Verdict.WAITS),
                arguments("to its maximum", openShift(1, small), 4, "requests: {cpu: 3}", Verdict.NEVER),
                arguments(
                        "from zero, with its labels",
                        openShift(0, small),
                        1,
                        "requests: {memory: 15Gi}, nodeSelector: {role: infra, node-role.kubernetes.io/worker: ''}",
                        Verdict.WAITS),
                arguments("in its size", openShift(0, small), 1, "requests: {memory: 17Gi}", Verdict.NEVER),
                arguments(
                        "and with its GPUs",
                        openShift(0, small + ", @GPU: '1'"),
                        1,
                        "limits: {nvidia.com/gpu: 1}",
                        Verdict.WAITS));
    }

    static Stream<Arguments> google() {
        return Stream.of(
                arguments("a class makes pools", computeClass("cheap", true), 1, CHEAP, Verdict.WAITS),
                arguments("for the pods that select it", computeClass("cheap", true), 1, LARGE, Verdict.NEVER),
                arguments(
                        "or whose namespace does",
                        computeClass("cheap", true)
                                .with(
                                        "v1",
                                        "Namespace",
                                        "shop",
                                        "metadata: {labels: {cloud.google.com/default-compute-class: cheap}}"),
                        1,
                        LARGE,
                        Verdict.WAITS),
                arguments("the default class serves all", computeClass("default", true), 1, LARGE, Verdict.WAITS),
                arguments("a class may make none", computeClass("cheap", false), 1, CHEAP, Verdict.NEVER),
                arguments("a class may be out of view", nodes(GKE), 1, CHEAP, Verdict.UNKNOWN),
                arguments(
                        "Autopilot has disk types",
                        nodes("gk3-a"),
                        1,
                        "nodeSelector: {disk-type.gke.io/hyperdisk-balanced: 'true'}",
                        Verdict.WAITS),
                arguments(
                        "network profiles",
                        nodes("gk3-a"),
                        1,
                        "nodeSelector: {gke.networks.io/accelerator-network-profile: auto}",
                        Verdict.WAITS),
                arguments(
                        "and a class's huge pages",
                        nodes("gk3-a"),
                        1,
                        CHEAP + ", limits: {cpu: 1, hugepages-2Mi: 1Gi}",
                        Verdict.WAITS),
                arguments(
                        "but no boundless machine", nodes("gk3-a"), 1, "limits: {nvidia.com/gpu: 100}", Verdict.NEVER));
    }

    static Stream<Arguments> signs() {
        return Stream.of(
                arguments("a node of Karpenter", nodes("a karpenter.sh/nodepool=main"), 1, LARGE, Verdict.UNKNOWN),
                arguments(
                        "of a pool that is not among those read",
                        PoolFitTest.karpenter("", "limits: {cpu: 0},", "")
                                .with(nodes("b karpenter.sh/nodepool=other")
                                        .objects()
                                        .get(0)),
                        1,
                        LARGE,
                        Verdict.UNKNOWN),
                arguments("of Spot Ocean", nodes("a spotinst.io/node-lifecycle=spot"), 1, LARGE, Verdict.UNKNOWN),
                arguments("of CAST AI", nodes("a provisioner.cast.ai/managed-by=cast.ai"), 1, LARGE, Verdict.UNKNOWN),
                arguments("the autoscaler's pod", beside("aws-cluster-autoscaler-7d9", ""), 1, LARGE, Verdict.UNKNOWN),
                arguments(
                        "a pod labelled as Karpenter",
                        beside("controller", "app.kubernetes.io/name: karpenter"),
                        1,
                        LARGE,
                        Verdict.UNKNOWN),
                arguments(
                        "an operator is no sign", beside("cluster-autoscaler-operator-1", ""), 1, LARGE, Verdict.NEVER),
                arguments(
                        "a status that was read settles it",
                        beside("cluster-autoscaler-1", "").with(Scenario.autoscalerStatus("system", "main", 1, 1)),
                        1,
                        LARGE,
                        Verdict.NEVER),
                arguments(
                        "a forbidden status on a cloud",
                        nodes(EKS).unreadable(Kind.CONFIG_MAP),
                        1,
                        LARGE,
                        Verdict.UNKNOWN),
                arguments(
                        "forbidden NodePools on a cloud",
                        nodes(EKS).unreadable(Kind.NODE_POOL),
                        1,
                        LARGE,
                        Verdict.UNKNOWN),
                arguments(
                        "the setting overrides a sign",
                        nodes("a karpenter.sh/nodepool=main").settings("provisioning: none"),
                        1,
                        LARGE,
                        Verdict.NEVER),
                arguments(
                        "no node cures a quota",
                        nodes("a karpenter.sh/nodepool=main").quota("hard: {pods: 0}"),
                        1,
                        LARGE,
                        Verdict.NEVER),
                arguments(
                        "invented nodes have no labels",
                        nodes("a vcluster.loft.sh/fake-node=true"),
                        1,
                        "nodeSelector: {disk: ssd}",
                        Verdict.UNKNOWN),
                arguments(
                        "nor sizes",
                        nodes("a vcluster.loft.sh/fake-node=true"),
                        3,
                        "requests: {memory: 5Gi}",
                        Verdict.UNKNOWN));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"groups", "google", "signs"})
    void judges(String rule, Scenario cluster, int replicas, String pod, Verdict verdict) {
        assertThat(cluster.judge(deployment(replicas, pod)).verdict()).isEqualTo(verdict);
    }

    static Stream<Arguments> assumptions() {
        return Stream.of(
                arguments("on a cloud", nodes(EKS), 1),
                arguments("elsewhere", nodes("a"), 0),
                arguments("where the settings say so", nodes(EKS).settings("provisioning: none"), 0),
                arguments(
                        "where one was found",
                        nodes(EKS).with(Scenario.autoscalerStatus("kube-system", "main", 1, 1)),
                        0),
                arguments("where a quota proves it too", nodes(EKS).quota("hard: {pods: 0}"), 0));
    }

    @ParameterizedTest(name = "{0}: {2}")
    @MethodSource("assumptions")
    void saysOnceThatNoAutoscalerWasFound(String where, Scenario cluster, int times) {
        Judgement judgement = cluster.judge(deployment(1, LARGE + ", nodeSelector: {disk: ssd}"));

        assertThat(judgement.verdict()).isEqualTo(Verdict.NEVER);
        assertThat(judgement.findings())
                .filteredOn(finding -> finding.message().endsWith("(assuming that no autoscaler adds nodes)"))
                .hasSize(times);
    }

    static Stream<Arguments> limits() {
        return Stream.of(
                arguments(
                        machines("a", 1, 3, "")
                                .with(Scenario.autoscalerStatus("kube-system", "MachineDeployment/shop/big", 1, 3)),
                        "MachineDeployment big"),
                arguments(
                        nodes("a").with(Scenario.autoscalerStatus("kube-system", "zones/a/main", 1, 3)),
                        "cluster-autoscaler group main"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("limits")
    void offersToRaiseTheLimit(Scenario cluster, String pool) {
        assertThat(cluster.judge(deployment(5, ONE_PER_NODE)).fixes())
                .extracting(Fix::description)
                .contains("raise the size limit of " + pool + " by 2 nodes");
    }
}
