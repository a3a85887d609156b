package io.schedlint.audit;

import static io.schedlint.audit.Manifests.apart;
import static io.schedlint.audit.Manifests.audit;
import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.ownedBy;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.rows;
import static io.schedlint.audit.Manifests.running;
import static io.schedlint.audit.Manifests.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.capacity.PoolCapacity;
import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Settings;
import io.schedlint.report.audit.AuditJson;
import io.schedlint.workloads.TopLevelWorkloads;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AuditTest {
    private static final String NODES = node("n1", "4", "pool: general", "")
            + node("n2", "4", "pool: general", "")
            + node("gpu", "8", "pool: gpu", "taints: [{key: dedicated, value: gpu, effect: NoSchedule}]");
    private static final String SSD = "nodeSelector: {disk: ssd}";
    private static final String QUOTA = """
            ---
            apiVersion: v1
            kind: ResourceQuota
            metadata: {name: compute, namespace: shop}
            spec: {hard: {requests.cpu: "1"}}
            """;
    private static final String TURNED_DOWN =
            "phase: Pending, conditions: [{type: PodScheduled, status: 'False', message: no luck}]";

    static Stream<Arguments> states() {
        return Stream.of(
                arguments("a healthy workload is no fault", running("shop/web", "1", "", "n1", "n2"), ""),
                arguments(
                        "its own pods' room is free for their replacements",
                        running("shop/web", "4", "", "n1", "n2"),
                        ""),
                arguments("one that wants nothing is no fault", deployment("shop/web", 0, "1", SSD), ""),
                arguments("pods that are about to be created are no fault", deployment("shop/web", 2, "1", ""), ""),
                arguments(
                        "a finished Job is no fault",
                        workload("Job", "shop/once", "", "1", SSD)
                                + "status: {conditions: [{type: Complete, status: 'True'}]}\n",
                        ""),
                arguments(
                        "a suspended CronJob is no fault",
                        workload("CronJob", "shop/nightly", "suspend: true", "1", SSD),
                        ""),
                arguments(
                        "a mirror pod is no fault",
                        ownedBy("Node/n1", pod("kube-system/etcd", "etcd", "n1", "1", SSD)),
                        ""),
                arguments("a bare pod may have named its tainted node", pod("shop/tool", "tool", "gpu", "6", ""), ""),
                arguments(
                        "a running workload of another scheduler is no fault",
                        running("shop/web", "1", "schedulerName: other", "n1"),
                        ""),
                arguments(
                        "a waived fault is none",
                        running("shop/web", "1", SSD, "n1")
                                .replaceFirst(
                                        "namespace: shop", "namespace: shop, annotations: {schedlint.io/ignore: all}"),
                        ""),
                arguments(
                        "a bare pod's waiver counts",
                        pod("shop/tool", "tool", "", "1", SSD)
                                        .replaceFirst(
                                                "namespace: shop",
                                                "namespace: shop, annotations: {schedlint.io/ignore: selector-key}")
                                + pod("shop/twin", "tool", "", "1", SSD),
                        "Pod shop/twin pending never 0/1"),
                arguments(
                        "Pending pods make one row",
                        running("shop/web", "1", SSD, "", ""),
                        "Deployment shop/web pending never 0/2"),
                arguments(
                        "a Pending pod that others keep out waits",
                        running("shop/big", "3", "", "n1", "n2") + running("shop/web", "2", "", ""),
                        "Deployment shop/web pending waits 0/1"),
                arguments(
                        "a gated pod is Pending for an unknown time",
                        pod("shop/held", "held", "", "1", "schedulingGates: [{name: queue}]"),
                        "Pod shop/held pending unknown 0/1"),
                arguments(
                        "a pod that the scheduler turned down counts, even if it seems to fit",
                        pod("shop/odd", "odd", "", "1", "").replace("phase: Pending", TURNED_DOWN),
                        "Pod shop/odd pending unknown 0/1"),
                arguments(
                        "a quota keeps pods from being created",
                        QUOTA + deployment("shop/web", 2, "2", ""),
                        "Deployment shop/web not-created never 0/2"),
                arguments(
                        "the controller's word counts where schedlint knows no reason",
                        deployment("shop/web", 2, "1", "")
                                + "status: {conditions: [{type: ReplicaFailure, status: 'True', reason: FailedCreate, message: no account}]}\n",
                        "Deployment shop/web not-created unknown 0/2"),
                arguments(
                        "a lost label shows at the next restart",
                        running("shop/web", "1", SSD, "n1"),
                        "Deployment shop/web cannot-come-back never 0/1"),
                arguments(
                        "so it does for a bare pod",
                        pod("shop/tool", "tool", "n1", "1", SSD),
                        "Pod shop/tool cannot-come-back never 0/1"),
                arguments(
                        "a CronJob is judged between its runs",
                        workload("CronJob", "shop/nightly", "", "1", SSD),
                        "CronJob shop/nightly cannot-come-back never 0/1"),
                arguments(
                        "a CronJob's Pending Job is the CronJob's row, even once the template is mended",
                        workload("CronJob", "shop/nightly", "", "1", "")
                                + ownedBy("CronJob/nightly", workload("Job", "shop/nightly-1", "", "1", SSD))
                                + ownedBy("Job/nightly-1", pod("shop/nightly-1-a", "nightly", "", "1", SSD))
                                        .replace("phase: Pending", TURNED_DOWN),
                        "CronJob shop/nightly pending never 0/1"),
                arguments(
                        "old pods that block new ones are a stuck rollout",
                        rollout(),
                        "Deployment shop/web rollout-stuck never 0/2"),
                arguments(
                        "an unknown controller's pods make one row",
                        ownedBy("SparkApplication/etl", pod("shop/driver", "etl", "n1", "1", ""))
                                + ownedBy("SparkApplication/etl", pod("shop/exec-1", "etl", "", "9", ""))
                                + ownedBy("SparkApplication/etl", pod("shop/exec-2", "etl", "", "9", "")),
                        "SparkApplication shop/etl pending never 1/3"),
                arguments(
                        "and so do its ReplicaSets",
                        ownedBy("Rollout/web", workload("ReplicaSet", "shop/web-1", "replicas: 0", "1", ""))
                                + ownedBy("Rollout/web", workload("ReplicaSet", "shop/web-2", "replicas: 1", "1", SSD))
                                + ownedBy("ReplicaSet/web-2", pod("shop/web-2-a", "web-2", "", "1", SSD)),
                        "Rollout shop/web pending never 0/1"),
                arguments(
                        "an operator's StatefulSet keeps its own name",
                        ownedBy("Prometheus/main", workload("StatefulSet", "shop/metrics", "replicas: 1", "9", "")),
                        "StatefulSet shop/metrics not-created never 0/1"));
    }

    private static String rollout() {
        String apart = apart("web", "kubernetes.io/hostname");
        return running("shop/web", "1", apart, "n1", "n2")
                + deployment("shop/web", 2, "500m", apart)
                + ownedBy("Deployment/web", workload("ReplicaSet", "shop/web", "replicas: 1", "500m", apart))
                + ownedBy("ReplicaSet/web", pod("shop/web-new", "web", "", "500m", apart));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void states(String rule, String objects, String row) {
        assertThat(String.join("\n", rows(audit(NODES, objects).faults())))
                .as(rule)
                .isEqualTo(row);
    }

    @Test
    void faultsComeWorstFirstAndUnderTheirCause() {
        Audit audit = audit(
                NODES,
                running("shop/big", "3", "", "n1", "n2"),
                running("a/waiting", "2", "", ""),
                running("b/old", "100m", SSD, "n1"),
                running("c/new", "100m", SSD, ""));

        assertThat(audit.faults()).extracting(fault -> fault.name().name()).containsExactly("new", "old", "waiting");
        assertThat(audit.faults().get(0).since()).isEqualTo("2025-01-01T00:00:00Z");
        assertThat(FaultGroup.group(audit.faults()))
                .extracting(cause -> cause.code().title() + " " + cause.faults().size())
                .containsExactly("selector-key 2", "no-room 1");
        assertThat(audit.verdicts()).isEqualTo(Map.of(Verdict.NEVER, 2, Verdict.WAITS, 1, Verdict.SCHEDULABLE, 1));
    }

    @Test
    void enforceDeniesNeitherWhatWaitsNorOwnedPodsNorExemptNamespaces() {
        Audit audit = audit(
                NODES,
                running("shop/big", "3", "", "n1", "n2"),
                running("shop/waiting", "2", "", ""),
                running("shop/typo", "1", SSD, ""),
                ownedBy("Workflow/etl", pod("shop/step", "etl", "", "1", SSD)),
                running("kube-system/typo", "1", SSD, ""));

        assertThat(audit.namespaces())
                .extracting(namespace ->
                        namespace.namespace() + " " + namespace.enforceWouldDeny() + " " + namespace.strictWouldDeny())
                .containsExactly(
                        "kube-system [] []",
                        "shop [Deployment shop/typo] [Deployment shop/typo, Deployment shop/waiting]");
    }

    @Test
    void aSnapshotWithoutReplicaSetsStillGivesDeploymentsTheirPods() {
        ClusterView view = TopLevelWorkloads.withReplicaSets(Manifests.view(
                NODES,
                deployment("shop/web", 1, "1", SSD),
                ownedBy("ReplicaSet/web-5d8", pod("shop/web-5d8-x", "web", "n1", "1", SSD))));

        assertThat(rows(Audit.of(view, Settings.DEFAULTS, null, Instant.EPOCH).faults()))
                .containsExactly("Deployment shop/web cannot-come-back never 0/1");
    }

    @Test
    void aWaivedFaultIsNeitherAFaultNorHealthy() {
        Audit audit = audit(
                NODES,
                running("shop/fine", "1", "", "n1"),
                running("shop/web", "1", SSD, "")
                        .replace(
                                "{name: web, namespace: shop}",
                                "{name: web, namespace: shop, annotations: {schedlint.io/ignore: all}}"));

        assertThat(audit.waived())
                .extracting(fault -> fault.name().name() + " " + fault.state().title())
                .containsExactly("web pending");
        assertThat(AuditJson.of(audit).path("summary").toString())
                .contains("\"workloads\":2,\"faults\":0,\"waived\":1,\"verdicts\":{\"schedulable\":1,");
    }

    static Stream<Arguments> aKindThatADumpLeavesOutIsNotThereforeMissing() {
        String claim =
                "---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {volumeName: disk}}\n";
        String mount = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]";
        String priority =
                "---\n{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: 1}\n";
        return Stream.of(
                arguments(running("shop/web", "1", mount, "n1"), "PersistentVolumeClaim", 0),
                arguments(running("shop/web", "1", mount, "n1") + claim, "PersistentVolume", 0),
                arguments(running("shop/web", "1", "priorityClassName: high", "n1"), "PriorityClass", 0),
                arguments(running("shop/web", "1", "runtimeClassName: kata", "n1"), "RuntimeClass", 0),
                arguments(running("shop/web", "1", "priorityClassName: high", "n1") + priority, "", 1),
                arguments(running("shop/web", "1", mount, ""), "", 1));
    }

    @ParameterizedTest
    @MethodSource
    void aKindThatADumpLeavesOutIsNotThereforeMissing(String objects, String omitted, int faults) {
        Audit audit =
                Audit.of(OmittedKinds.marked(Manifests.view(NODES, objects)), Settings.DEFAULTS, null, Instant.EPOCH);

        assertThat(audit.unreadable().stream().map(Kind::title).collect(Collectors.joining()))
                .isEqualTo(omitted);
        assertThat(audit.faults()).hasSize(faults);
        assertThat(audit.unjudged()).hasSize(1 - faults);
    }

    @Test
    void aPoolsRoomIsThatOfTheNodesThatItsOrdinaryPodsMayUse() {
        String own = "{key: dedicated, value: p, effect: NoSchedule}";
        Audit audit = audit(
                node("n1", "2", "pool: p", "taints: [" + own + ", {key: soft, effect: PreferNoSchedule}]"),
                node("n2", "8", "pool: p", "taints: [" + own + ", {key: maintenance, effect: NoSchedule}]"));

        JsonNode pool = AuditJson.of(audit).at("/pools/0");
        assertThat(pool.path("taints")).hasToString("[\"dedicated=p:NoSchedule\"]");
        assertThat(pool.path("taintedNodes")).hasToString("{\"maintenance:NoSchedule\":1}");
        assertThat(pool.at("/free/cpu").asText()).isEqualTo("2");
        assertThat(pool.path("largestPods").findValuesAsText("node")).containsExactly("n1");
    }

    @Test
    void aCordonedNodesRoomIsNotFree() {
        Audit audit = audit(
                node("n1", "4", "pool: p", ""),
                node("n2", "4", "pool: p", ""),
                node("n3", "4", "pool: p", "unschedulable: true"),
                QUOTA,
                running("shop/web", "250m", "", "n1", "n1", "n2"));

        PoolCapacity pool = audit.pools().get(0);
        assertThat(pool.resources())
                .extracting(usage -> usage.resource() + " " + usage.total() + " " + usage.taken() + " " + usage.free())
                .containsExactly("cpu 12 750m 7250m", "memory 24Gi 0 16Gi", "pods 30 3 17");
        assertThat(pool.largestPods())
                .extracting(gap -> gap.node() + " " + gap.cpu())
                .containsExactly("n2 3750m");
        assertThat(audit.quotas().get(0).resources().get(0).free()).hasToString("250m");
    }
}
