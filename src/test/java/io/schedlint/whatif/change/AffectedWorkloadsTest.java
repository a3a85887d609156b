package io.schedlint.whatif.change;

import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.ownedBy;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.running;
import static io.schedlint.audit.Manifests.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.advice.Advisor;
import io.schedlint.audit.Manifests;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Effort;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.workload.Workload;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AffectedWorkloadsTest {
    private static final String NODES = node("n1", "4", "", "") + node("n2", "4", "", "");
    private static final String WEB = running("shop/web", "1", "", "n1", "n1", "n2");
    private static final String API = running("shop/api", "1", "", "n2", "n2");
    private static final String BIG = running("shop/big", "3", "", "n1");
    private static final String GENERAL = pool("pool: general", "", "");
    private static final String KARPENTER = GENERAL
            + node(
                    "k1",
                    "4",
                    "pool: general, karpenter.sh/nodepool: general, kubernetes.io/arch: amd64, node.kubernetes.io/instance-type: m5.xlarge",
                    "")
            + running("shop/web", "1", "nodeSelector: {pool: general, kubernetes.io/arch: amd64}", "k1");
    private static final String URGENT = object("scheduling.k8s.io/v1", "PriorityClass", "urgent", "value: 10");
    private static final String ACCOUNT = object("v1", "ServiceAccount", "runner", "secrets: []");
    private static final String SANDBOX = object("node.k8s.io/v1", "RuntimeClass", "sandbox", "handler: runsc");
    private static final String SHOP = object("v1", "Namespace", "shop", "spec: {}");

    private static String object(String apiVersion, String kind, String name, String fields) {
        return "---\n{apiVersion: %s, kind: %s, metadata: {name: %s, namespace: shop}, %s}\n"
                .formatted(apiVersion, kind, name, fields);
    }

    private static String quota(int cpu) {
        return object("v1", "ResourceQuota", "budget", "spec: {hard: {requests.cpu: '" + cpu + "'}}");
    }

    private static String usedQuota(int cpu, int used) {
        return quota(cpu).replace("spec:", "status: {used: {requests.cpu: '" + used + "'}}, spec:");
    }

    private static String limit(String cpu) {
        return object("v1", "LimitRange", "sizes", "spec: {limits: [{type: Container, max: {cpu: '" + cpu + "'}}]}");
    }

    private static String pool(String labels, String requirements, String taints) {
        return object(
                "karpenter.sh/v1",
                "NodePool",
                "general",
                "spec: {template: {metadata: {labels: {%s}}, spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: a}, requirements: [%s], taints: [%s]}}}"
                        .formatted(labels, requirements, taints));
    }

    private static String agent(String cpu, String more) {
        return workload("DaemonSet", "infra/agent", "minReadySeconds: 0", cpu, more);
    }

    private static String runningAgent(String cpu, String... nodes) {
        return agent(cpu, "")
                + Stream.of(nodes)
                        .map(node -> ownedBy("DaemonSet/agent", pod("infra/agent-" + node, "agent", node, cpu, "")))
                        .collect(Collectors.joining());
    }

    static Stream<Arguments> changes() {
        String web = NODES + WEB;
        String both = web + API + usedQuota(8, 5);
        String report = workload("Job", "shop/report", "parallelism: 1", "3", "");
        return Stream.of(
                arguments("a quota below what runs", web + quota(8), quota(2), "", "web never 2/3 by budget"),
                arguments("a first quota", web, quota(2), "", "web never 2/3 by budget"),
                arguments("a quota that still suffices", web + quota(8), quota(3), "", ""),
                arguments("a quota that was already too low", web + quota(2), quota(2), "", ""),
                arguments("a quota that is raised, though not enough", web + quota(1), quota(2), "", ""),
                arguments("a low quota that gets lower", web + quota(2), quota(1), "", "web never 1/3 by budget"),
                arguments("a quota of another namespace", web, quota(2).replace("shop", "bank"), "", ""),
                arguments(
                        "a quota for each but not both",
                        both,
                        quota(4),
                        "",
                        "api waits 1/2 by budget, web waits 2/3 by budget"),
                arguments(
                        "a neighbour that shrinks in the same change",
                        both,
                        quota(4) + deployment("shop/api", 1, "1", ""),
                        "",
                        ""),
                arguments(
                        "a neighbour that is deleted in the same change",
                        both,
                        quota(3),
                        deployment("shop/api", 1, "1", ""),
                        ""),
                arguments("a workload without pods", NODES + deployment("shop/idle", 0, "3", ""), quota(1), "", ""),
                arguments(
                        "a bare pod, which nothing recreates",
                        NODES + pod("shop/once", "once", "n1", "3", ""),
                        quota(1),
                        "",
                        ""),
                arguments(
                        "a Job that has finished",
                        NODES + report + "status: {conditions: [{type: Complete, status: 'True'}]}\n",
                        quota(1),
                        "",
                        ""),
                arguments(
                        "the pod of an unknown controller",
                        NODES + ownedBy("Widget/w", pod("shop/w-0", "w", "n1", "3", "")),
                        quota(1),
                        "",
                        "w never 0/1 by budget"),
                arguments("a LimitRange", web, limit("500m"), "", "web never 0/3 by sizes"),
                arguments(
                        "the object to blame among several",
                        web,
                        quota(50) + limit("500m") + URGENT,
                        "",
                        "web never 0/3 by sizes"),
                arguments(
                        "a Node's manifest, which has no status",
                        web,
                        object("v1", "Node", "n1", "spec: {}") + object("v1", "Node", "n2", "spec: {}"),
                        "",
                        ""),
                arguments(
                        "a deleted PriorityClass",
                        NODES + URGENT + running("shop/web", "1", "priorityClassName: urgent", "n1"),
                        "",
                        URGENT,
                        "web waits 0/1 by urgent"),
                arguments("a deleted PriorityClass that nothing names", web + URGENT, "", URGENT, ""),
                arguments(
                        "the only ServiceAccount is deleted",
                        NODES + ACCOUNT + running("shop/web", "1", "serviceAccountName: runner", "n1"),
                        "",
                        ACCOUNT,
                        "web waits 0/1 by runner"),
                arguments(
                        "a deleted RuntimeClass",
                        NODES + SANDBOX + running("shop/web", "1", "runtimeClassName: sandbox", "n1"),
                        "",
                        SANDBOX,
                        "web waits 0/1 by sandbox"),
                arguments("a deleted Namespace", web + SHOP, "", SHOP, "web never 0/3 by shop"),
                arguments("a NodePool's label", KARPENTER, pool("pool: other", "", ""), "", "web never 0/1 by general"),
                arguments(
                        "a variable in a NodePool proves nothing", KARPENTER, pool("pool: '${POOL}'", "", ""), "", ""),
                arguments("a NodePool's further label", KARPENTER, pool("pool: general, team: a", "", ""), "", ""),
                arguments(
                        "a label that becomes a requirement",
                        KARPENTER,
                        pool("", "{key: pool, operator: In, values: [general]}", ""),
                        "",
                        ""),
                arguments(
                        "a NodePool's taint",
                        KARPENTER,
                        pool("pool: general", "", "{key: a, effect: NoSchedule}"),
                        "",
                        "web never 0/1 by general"),
                arguments(
                        "a NodePool's architecture",
                        KARPENTER,
                        pool("pool: general", "{key: kubernetes.io/arch, operator: In, values: [arm64]}", ""),
                        "",
                        "web never 0/1 by general"),
                arguments(
                        "a routine replacement of nodes",
                        NODES + KARPENTER,
                        pool(
                                "pool: general",
                                "{key: node.kubernetes.io/instance-type, operator: In, values: [m6a.xlarge]}",
                                ""),
                        "",
                        ""),
                arguments(
                        "a neighbour that requests less in the same change",
                        both,
                        quota(4)
                                + deployment("shop/api", 2, "500m", "")
                                        .replace("replicas: 2", "replicas: 2, strategy: {type: Recreate}"),
                        "",
                        ""),
                arguments(
                        "a routine replacement of every node",
                        KARPENTER,
                        pool(
                                "pool: general",
                                "{key: node.kubernetes.io/instance-type, operator: In, values: [m6a.xlarge]}",
                                ""),
                        "",
                        ""),
                arguments(
                        "a pod of another scheduler",
                        NODES + running("shop/web", "1", "schedulerName: other", "n1"),
                        URGENT,
                        "",
                        ""),
                arguments("a deleted NodePool", NODES + KARPENTER, "", GENERAL, "web never 0/1 by general"),
                arguments(
                        "a larger DaemonSet",
                        NODES + BIG + runningAgent("200m", "n1", "n2"),
                        agent("1500m", ""),
                        "",
                        "big never 0/1 by agent"),
                arguments(
                        "a DaemonSet that another scheduler places",
                        NODES + BIG,
                        agent("1500m", "schedulerName: other"),
                        "",
                        ""),
                arguments("a new DaemonSet", NODES + BIG, agent("1500m", ""), "", "big never 0/1 by agent"),
                arguments(
                        "a larger DaemonSet that leaves room",
                        NODES + BIG + runningAgent("200m", "n1", "n2"),
                        agent("1", ""),
                        "",
                        ""),
                arguments("a DaemonSet that fits on no node", NODES + BIG, agent("5", ""), "", ""),
                arguments(
                        "a DaemonSet on other nodes",
                        NODES + BIG,
                        agent("1500m", "nodeSelector: {kubernetes.io/hostname: n2}"),
                        "",
                        ""),
                arguments(
                        "a DaemonSet that already lacks its pod there",
                        NODES + BIG + runningAgent("1500m", "n2"),
                        agent("1400m", ""),
                        "",
                        ""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void changes(String rule, String cluster, String applied, String deleted, String expected) {
        AffectedWorkloads search = search(cluster, applied, deleted, Deadline.none());
        Advisor.Options options = new Advisor.Options(Duration.ofMinutes(1), true, 0);

        assertThat(search.outside(true).workloads().stream()
                        .map(affected -> {
                            Judgement judgement = search.judge(affected, options);
                            return "%s %s %d/%d by %s"
                                    .formatted(
                                            judgement.workload().name(),
                                            judgement.verdict().title(),
                                            judgement.placed(),
                                            judgement.wanted(),
                                            search.cause(affected).key().name());
                        })
                        .collect(Collectors.joining(", ")))
                .as(rule)
                .isEqualTo(expected);
    }

    @Test
    void aWorkloadOfTheChangeIsCheckedAsItIsWritten() {
        assertThat(inside(3)).isNotNull();
        assertThat(inside(2)).isNull();
    }

    private static AffectedWorkload inside(int replicas) {
        String web = deployment("shop/web", replicas, "1", "");
        AffectedWorkloads search = search(NODES + WEB + quota(8), quota(2) + web, "", Deadline.none());
        assertThat(search.outside(true).workloads()).isEmpty();
        return search.inside((Workload) Bundle.objects(web, "shop").get(0));
    }

    @Test
    void saysSoWhenTimeRunsOut() {
        AffectedWorkloads search = search(NODES + WEB, quota(2), "", Deadline.after(Duration.ZERO));

        assertThat(search.outside(true).unfinished().key().name()).isEqualTo("budget");
    }

    @Test
    void aQuotaCostsTheSameHoweverManyWorkloadsOtherNamespacesHave() {
        assertThat(effortBeside(300)).isEqualTo(effortBeside(3));
    }

    private static long effortBeside(int others) {
        String cluster = IntStream.range(0, others)
                .mapToObj(index -> deployment("other" + index + "/app", 0, "1", ""))
                .collect(Collectors.joining("", NODES + WEB, ""));
        AffectedWorkloads search = search(cluster, quota(2), "", Deadline.none());
        long start = Effort.spent();
        assertThat(search.outside(false).workloads()).hasSize(1);
        return Effort.spent() - start;
    }

    private static AffectedWorkloads search(String cluster, String applied, String deleted, Deadline deadline) {
        Set<ObjectKey> keys =
                Bundle.objects(deleted, "shop").stream().map(ClusterObject::key).collect(Collectors.toSet());
        return new AffectedWorkloads(Manifests.view(cluster), Bundle.objects(applied, "shop"), keys, deadline);
    }
}
