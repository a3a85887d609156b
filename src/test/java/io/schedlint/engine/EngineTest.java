package io.schedlint.engine;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.podSpec;
import static io.schedlint.testing.Scenario.spread;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.testing.Scenario;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each row gives the verdict, the pods placed of those wanted, and the findings' codes. */
class EngineTest {
    private static final String TYPO = "nodeSelector: {disk: sdd}";
    private static final String GPU = "limits: {nvidia.com/gpu: 1}";
    private static final String GPU_NODE = "g nvidia.com/gpu:2 nvidia.com/gpu=present:NoSchedule ";
    private static final String SELECTS_DEFAULT =
            "metadata: {annotations: {scheduler.alpha.kubernetes.io/node-selector: pool=b}}";

    static Stream<Arguments> counting() {
        String both = spread(Labels.ZONE, "") + ", " + ONE_PER_NODE;
        return Stream.of(
                arguments(
                        "replicas share the room",
                        nodes("a; b"),
                        deployment(5, "requests: {cpu: 2}"),
                        "never 4/5 total-capacity"),
                arguments(
                        "other pods only make it wait",
                        nodes("a").pod("p", "a", "", "requests: {cpu: 3}"),
                        deployment(1, "requests: {cpu: 2}"),
                        "waits 0/1 no-room"),
                arguments(
                        "a small zone caps a spread",
                        nodes("a zone=a cpu:1; b zone=b"),
                        deployment(4, "requests: {cpu: 1}, " + spread(Labels.ZONE, "")),
                        "never 3/4 topology-spread no-room"),
                arguments(
                        "other pods can lift a spread",
                        nodes("a zone=a k=v:NoSchedule; b zone=b").pod("p", "a", "app: web", ""),
                        workload("ReplicaSet", "replicas: 2", spread(Labels.ZONE, "")),
                        "schedulable 2/2"),
                arguments(
                        "two rules are bounded together",
                        nodes("a zone=a; b zone=b; c zone=b; d zone=b"),
                        deployment(4, both),
                        "never 3/4 topology-spread anti-affinity"),
                arguments(
                        "a Job with one slot finishes",
                        nodes("a"),
                        workload("Job", "parallelism: 3", "requests: {cpu: 3}"),
                        "waits 1/3 total-capacity"),
                arguments(
                        "a Job runs no more than it completes",
                        nodes("a"),
                        workload("Job", "parallelism: 3, completions: 1", "requests: {cpu: 3}"),
                        "schedulable 1/1"),
                arguments(
                        "a CronJob is judged by its Job",
                        nodes("a"),
                        workload("CronJob", "", "requests: {cpu: 5}"),
                        "never 0/1 request-too-large"),
                arguments(
                        "a suspended Job only gets a note",
                        nodes("a"),
                        workload("Job", "suspend: true", "requests: {cpu: 5}"),
                        "schedulable 0/0 request-too-large"),
                arguments(
                        "a DaemonSet that fits somewhere waits",
                        nodes("a; b cpu:1"),
                        workload("DaemonSet", "", "requests: {cpu: 2}"),
                        "waits 1/2 request-too-large"),
                arguments(
                        "a DaemonSet that fits nowhere never runs",
                        nodes("a; b"),
                        workload("DaemonSet", "", "requests: {cpu: 5}"),
                        "never 0/2 request-too-large"),
                arguments(
                        "a DaemonSet's spread has one domain",
                        nodes("a zone=a; b zone=b; c zone=b; d zone=b"),
                        workload("DaemonSet", "", spread(Labels.ZONE, "")),
                        "schedulable 4/4"),
                arguments(
                        "a rule that exempts one ordinal proves nothing",
                        nodes("a"),
                        workload(
                                "StatefulSet",
                                "replicas: 2",
                                ONE_PER_NODE.replace(
                                        "matchLabels: {app: web}",
                                        "matchExpressions: [{key: apps.kubernetes.io/pod-index, operator: NotIn, values: ['0', '1']}]")),
                        "schedulable 2/2"),
                arguments(
                        "a control plane is named where one more node would do",
                        nodes("a; c node-role.kubernetes.io/control-plane:NoSchedule"),
                        deployment(2, ONE_PER_NODE),
                        "never 1/2 anti-affinity taint"),
                arguments(
                        "tainted nodes that would not help are left out",
                        nodes("a zone=a; b zone=a k=v:NoSchedule"),
                        deployment(2, Scenario.ONE_PER_ZONE),
                        "never 1/2 anti-affinity"),
                arguments(
                        "but not for want of room",
                        nodes("a; c node-role.kubernetes.io/control-plane:NoSchedule")
                                .pod("p", "a", "", "requests: {cpu: 4}"),
                        deployment(1, "requests: {cpu: 1}"),
                        "waits 0/1 no-room"),
                arguments(
                        "nodeName skips cordons and NoSchedule",
                        nodes("a cordoned k=v:NoSchedule"),
                        workload("Pod", "", "nodeName: a"),
                        "schedulable 1/1"),
                arguments(
                        "nodeName still meets NoExecute",
                        nodes("a k=v:NoExecute"),
                        workload("Pod", "", "nodeName: a"),
                        "never 0/1 taint"),
                arguments(
                        "nodeName still needs the room",
                        nodes("a"),
                        workload("Pod", "", "nodeName: a, requests: {cpu: 5}"),
                        "never 0/1 request-too-large"),
                arguments(
                        "every cause is told at once",
                        nodes("a disk=ssd k=v:NoSchedule; b").quota("hard: {pods: 1}"),
                        deployment(2, TYPO + ", requests: {cpu: 5}, " + ONE_PER_NODE),
                        "never 0/2 quota-exceeded selector-value taint request-too-large anti-affinity"));
    }

    static Stream<Arguments> admission() {
        Supplier<Scenario> urgent = () -> nodes("a").pod("low", "a", "", "requests: {cpu: 3}");
        String wantsRoom = "priorityClassName: urgent, requests: {cpu: 2}";
        return Stream.of(
                arguments(
                        "a range's default becomes the request",
                        nodes("a").limitRange("r", "type: Container, max: {cpu: 5}"),
                        deployment(1, ""),
                        "never 0/1 request-too-large"),
                arguments(
                        "a range satisfies must-specify",
                        nodes("a")
                                .limitRange("r", "type: Container, default: {cpu: 1}")
                                .quota("hard: {limits.cpu: 9}"),
                        deployment(1, ""),
                        "schedulable 1/1"),
                arguments(
                        "a range bounds the ratio",
                        nodes("a").limitRange("r", "type: Container, maxLimitRequestRatio: {cpu: 2}"),
                        deployment(1, "requests: {cpu: 1}, limits: {cpu: 3}"),
                        "never 0/1 limit-range"),
                arguments(
                        "a range bounds the pod",
                        nodes("a").limitRange("r", "type: Pod, min: {cpu: 2}"),
                        deployment(1, "requests: {cpu: 1}"),
                        "never 0/1 limit-range"),
                arguments(
                        "rival defaults prove nothing",
                        nodes("a")
                                .limitRange("r1", "type: Container, default: {cpu: 5}")
                                .limitRange("r2", "type: Container, default: {cpu: 1}"),
                        deployment(1, ""),
                        "unknown 0/1 request-too-large pod-altered"),
                arguments(
                        "a quota may be reached exactly",
                        nodes("a").quota("hard: {cpu: 2}"),
                        workload("Job", "parallelism: 2", "requests: {cpu: 1}"),
                        "schedulable 2/2"),
                arguments(
                        "a quota that others use only waits",
                        nodes("a").quota("hard: {pods: 1}").pod("p", "a", "", ""),
                        deployment(1, ""),
                        "waits 0/1 quota-exceeded"),
                arguments(
                        "a quota of another scope does not apply",
                        nodes("a").quota("hard: {pods: 0}, scopes: [BestEffort]"),
                        deployment(1, "requests: {cpu: 1}"),
                        "schedulable 1/1"),
                arguments(
                        "a quota may select a priority class",
                        nodes("a")
                                .quota(
                                        "hard: {pods: 0}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: DoesNotExist}]}"),
                        deployment(1, ""),
                        "never 0/1 quota-exceeded"),
                arguments(
                        "pod-level resources lift must-specify",
                        nodes("a").quota("hard: {cpu: 9}"),
                        deployment(1, "resources: {requests: {cpu: 1}}"),
                        "schedulable 1/1"),
                arguments(
                        "a higher priority preempts",
                        urgent.get().with("scheduling.k8s.io/v1", "PriorityClass", "urgent", "value: 9"),
                        workload("Pod", "", wantsRoom),
                        "schedulable 1/1 preemption"),
                arguments(
                        "unless its policy is Never",
                        urgent.get()
                                .with(
                                        "scheduling.k8s.io/v1",
                                        "PriorityClass",
                                        "urgent",
                                        "value: 9, preemptionPolicy: Never"),
                        deployment(1, wantsRoom),
                        "waits 0/1 no-room"),
                arguments(
                        "a missing RuntimeClass may bring the toleration",
                        nodes("a k=v:NoSchedule"),
                        deployment(1, "runtimeClassName: kata"),
                        "waits 0/1 runtime-class taint"));
    }

    static Stream<Arguments> rollouts() {
        Supplier<Scenario> three = () -> nodes("a; b; c").running(deployment(3, ONE_PER_NODE), "a", "b", "c");
        String next = "image: 'app:2', " + ONE_PER_NODE;
        ObjectNode set = workload("StatefulSet", "replicas: 2", "requests: {cpu: 3}");
        return Stream.of(
                arguments(
                        "a first install is warned of its next rollout",
                        nodes("a; b"),
                        deployment(2, ONE_PER_NODE),
                        "schedulable 2/2 next-rollout"),
                arguments(
                        "but not with a spare node", nodes("a; b; c"), deployment(2, ONE_PER_NODE), "schedulable 2/2"),
                arguments(
                        "the same manifest again changes nothing",
                        three.get(),
                        deployment(3, ONE_PER_NODE),
                        "schedulable 3/3"),
                arguments("a new image deadlocks", three.get(), deployment(3, next), "never 0/3 rollout-deadlock"),
                arguments(
                        "more replicas may first be made of the old template",
                        nodes("a; b; c").running(deployment(2, ONE_PER_NODE), "a", "b"),
                        deployment(4, ""),
                        "waits 0/4 rollout-deadlock"),
                arguments(
                        "old pods are not blamed for a pod that fits nowhere",
                        three.get(),
                        deployment(3, "requests: {cpu: 5}"),
                        "never 0/3 request-too-large"),
                arguments(
                        "a paused Deployment rolls nothing out",
                        three.get(),
                        workload("Deployment", "replicas: 3, paused: true", next),
                        "schedulable 3/3"),
                arguments(
                        "omitted replicas are those that it has",
                        three.get(),
                        workload("Deployment", "strategy: {type: Recreate}", next),
                        "schedulable 3/3"),
                arguments(
                        "a cordoned spare node only waits",
                        nodes("a; b cordoned").running(deployment(1, ONE_PER_NODE), "a"),
                        deployment(1, next),
                        "waits 0/1 rollout-deadlock"),
                arguments(
                        "running pods count where they could not go again",
                        nodes("a k=v:NoSchedule; b")
                                .running(deployment(1, "requests: {cpu: 3}"), "a")
                                .pod("p", "b", "", "requests: {cpu: 3}"),
                        deployment(2, "requests: {cpu: 3}"),
                        "waits 1/2 total-capacity"),
                arguments(
                        "a partition keeps the lower ordinals",
                        nodes("a; b cpu:8").running(set, "a", "b"),
                        workload(
                                "StatefulSet",
                                "replicas: 2, updateStrategy: {rollingUpdate: {partition: 1}}",
                                "requests: {cpu: 7}"),
                        "schedulable 2/2"));
    }

    static Stream<Arguments> uncertainties() {
        ObjectNode other = deployment(1, "");
        other.withObject("/metadata").put("name", "other");
        Function<String, Scenario> injecting =
                added -> nodes("a disk=ssd k=v:NoSchedule").runningAs(other, podSpec(added), "a");
        String tolerates = "tolerations: [{key: k, operator: Exists}]";
        String gated = "schedulingGates: [{name: queue}], ";
        String claims = "resourceClaims: [{name: gpu, resourceClaimName: gpu}], ";
        return Stream.of(
                arguments(
                        "another scheduler hides the nodes",
                        nodes("a disk=ssd"),
                        deployment(1, "schedulerName: volcano, " + TYPO),
                        "unknown 0/1 other-scheduler"),
                arguments(
                        "but not the quota",
                        nodes("a").quota("hard: {pods: 0}"),
                        deployment(1, "schedulerName: volcano"),
                        "never 0/1 quota-exceeded other-scheduler"),
                arguments(
                        "a declared name is the default scheduler",
                        nodes("a").settings("schedulerNames: [packer]"),
                        deployment(1, "schedulerName: packer"),
                        "schedulable 1/1"),
                arguments(
                        "a gate may bring a toleration",
                        nodes("a k=v:NoSchedule"),
                        deployment(1, gated),
                        "unknown 0/1 scheduling-gates"),
                arguments(
                        "but cannot mend a selector",
                        nodes("a disk=ssd"),
                        deployment(1, gated + TYPO),
                        "never 0/1 selector-value scheduling-gates"),
                arguments(
                        "claims that could not be read leave it open",
                        nodes("a").unreadable(Kind.RESOURCE_CLAIM),
                        deployment(1, claims),
                        "unknown 1/1 view-incomplete"),
                arguments("no nodes prove nothing", nodes(""), deployment(1, TYPO), "unknown 0/1 view-incomplete"),
                arguments(
                        "unreadable quotas leave it open",
                        nodes("a").unreadable(Kind.RESOURCE_QUOTA),
                        deployment(1, ""),
                        "unknown 1/1 view-incomplete"),
                arguments(
                        "unreadable claims matter only to their users",
                        nodes("a").unreadable(Kind.PERSISTENT_VOLUME_CLAIM),
                        deployment(1, ""),
                        "schedulable 1/1"),
                arguments(
                        "an unreadable range may supply what a quota demands",
                        nodes("a").quota("hard: {cpu: 9}").unreadable(Kind.LIMIT_RANGE),
                        deployment(1, ""),
                        "unknown 1/1 view-incomplete"),
                arguments("a GPU needs its toleration", nodes(GPU_NODE), deployment(1, GPU), "never 0/1 taint"),
                arguments(
                        "except on a managed platform",
                        nodes(GPU_NODE + "eks.amazonaws.com/nodegroup=g"),
                        deployment(1, GPU),
                        "schedulable 1/1"),
                arguments(
                        "an injected toleration may cure a taint",
                        injecting.apply(tolerates),
                        deployment(1, ""),
                        "unknown 0/1 taint pod-altered"),
                arguments(
                        "but not a typo",
                        injecting.apply(tolerates),
                        deployment(1, TYPO),
                        "never 0/1 selector-value taint"),
                arguments(
                        "an injected scheduler may cure anything",
                        injecting.apply("schedulerName: fargate-scheduler"),
                        deployment(1, TYPO),
                        "unknown 0/1 selector-value taint pod-altered"),
                arguments(
                        "Kubernetes' own tolerations are no injection",
                        injecting.apply("tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists}]"),
                        deployment(1, ""),
                        "never 0/1 taint"),
                arguments(
                        "a declared toleration is certain",
                        nodes("a k=v:NoSchedule").settings("podAdditions: [{" + tolerates + "}]"),
                        deployment(1, ""),
                        "schedulable 1/1"),
                arguments(
                        "a namespace's selector may not be in force",
                        nodes("a pool=a").with("v1", "Namespace", "shop", SELECTS_DEFAULT),
                        deployment(1, ""),
                        "unknown 0/1 selector-value pod-altered"),
                arguments(
                        "unless the settings say so",
                        nodes("a pool=a")
                                .with("v1", "Namespace", "shop", SELECTS_DEFAULT)
                                .settings("podNodeSelector: true"),
                        deployment(1, ""),
                        "never 0/1 selector-value"));
    }

    static Stream<Arguments> oddities() {
        String keys =
                IntStream.range(0, 5000).mapToObj(key -> "key-" + key + ": v").collect(Collectors.joining(", "));
        String huge = "{name: c%d, resources: {requests: {memory: 7Ei}}}";
        return Stream.of(
                arguments(
                        "two billion replicas",
                        nodes("a; b"),
                        deployment(2_000_000_000, ""),
                        "never 220/2000000000 total-capacity"),
                arguments(
                        "two billion ordinals",
                        nodes("a"),
                        workload("StatefulSet", "replicas: 2000000000", ONE_PER_NODE),
                        "never 1/2000000000 total-capacity anti-affinity"),
                arguments(
                        "an absurd exponent",
                        nodes("a"),
                        deployment(1, "requests: {cpu: '1e999999999'}"),
                        "never 0/1 request-too-large"),
                arguments(
                        "a sum past 64 bits",
                        nodes("a"),
                        deployment(3, "containers: [" + huge.formatted(1) + ", " + huge.formatted(2) + "]"),
                        "never 0/3 request-too-large"),
                arguments(
                        "5,000 selector keys",
                        nodes("a"),
                        deployment(1, "nodeSelector: {" + keys + "}"),
                        "never 0/1 selector-key"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"counting", "admission", "rollouts", "uncertainties", "oddities"})
    void judges(String rule, Scenario cluster, ObjectNode workload, String outcome) {
        assertThat(cluster.outcome(workload)).isEqualTo(outcome);
    }
}
