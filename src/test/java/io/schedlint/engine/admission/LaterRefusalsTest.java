package io.schedlint.engine.admission;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.map;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Mode;
import io.schedlint.testing.Scenario;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of the kubelet and the platforms, each beside the look-alikes that must stay silent. The right values are model-labelled. */
class LaterRefusalsTest {
    private static final String FINE = "schedulable 1/1";
    private static final String STORAGE = "storage.k8s.io/v1";
    private static final String INLINE = "volumes: [{name: keys, csi: {driver: keys.csi.example}}]";

    private static String secured(String ofPod, String ofContainer) {
        return "securityContext: {%s}, containers: [{name: main, image: app, securityContext: {%s}}]"
                .formatted(ofPod, ofContainer);
    }

    private static Scenario beside(Scenario cluster, @Nullable String running) {
        return running == null ? cluster : cluster.pod("other", "a", "", running);
    }

    @ParameterizedTest(name = "pod {0}, container {1}")
    @CsvSource(delimiter = '|', textBlock = """
            runAsNonRoot: true | runAsUser: 0 | never 0/1 run-as-non-root
            runAsUser: 0 | runAsNonRoot: true | never 0/1 run-as-non-root
            runAsUser: 0, runAsNonRoot: true | '' | never 0/1 run-as-non-root
            runAsNonRoot: true | runAsUser: 0, runAsNonRoot: false | schedulable 1/1
            runAsUser: 0, runAsNonRoot: true | runAsUser: 1001 | schedulable 1/1
            runAsNonRoot: true | runAsGroup: 0 | schedulable 1/1
            '' | runAsUser: 0 | schedulable 1/1
            """)
    void userZeroIsRefusedUnderRunAsNonRoot(String ofPod, String ofContainer, String outcome) {
        assertThat(nodes("a").outcome(deployment(1, secured(ofPod, ofContainer))))
                .isEqualTo(outcome);
    }

    @Test
    void userZeroIsNoFaultOnWindowsOrWhereSuchPodsRun() {
        String root = secured("runAsNonRoot: true", "runAsUser: 0");

        assertThat(nodes("a kubernetes.io/os=windows")
                        .outcome(deployment(1, root + ", nodeSelector: {kubernetes.io/os: windows}")))
                .isEqualTo(FINE);
        assertThat(nodes("a").running(deployment(1, root), "a").outcome(deployment(1, root + ", hostname: next")))
                .isEqualTo(FINE);
    }

    @Test
    void aStoredPodThatIsRefusedAsRootDoesNotCountAsRunning() {
        ObjectNode web = deployment(1, secured("runAsNonRoot: true", "runAsUser: 0"));
        Scenario cluster = nodes("a").running(web, "a");
        ((ObjectNode) cluster.objects().get(cluster.objects().size() - 1))
                .set(
                        "status",
                        map(
                                "phase: Pending, containerStatuses: [{name: main, state: {waiting: {reason: CreateContainerConfigError}}}]"));

        assertThat(cluster.outcome(web)).isEqualTo("never 0/1 run-as-non-root");
    }

    @ParameterizedTest(name = "{0} on {1} beside {2}")
    @CsvSource(delimiter = '|', textBlock = """
            net.core.somaxconn | 1.34 | | waits 0/1 sysctl-forbidden
            kernel/msgmax | 1.34 | | waits 0/1 sysctl-forbidden
            vm.max_map_count | 1.34 | | never 0/1 sysctl-forbidden
            net.ipv4.tcp_syncookies | 1.34 | | schedulable 1/1
            net/ipv4/tcp_syncookies | 1.34 | | schedulable 1/1
            net.ipv4.tcp_rmem | 1.31 | | waits 0/1 sysctl-forbidden
            net.ipv4.tcp_rmem | 1.32 | | schedulable 1/1
            net.core.somaxconn | 1.34 | net.core.somaxconn | schedulable 1/1
            net.core.somaxconn | 1.34 | kernel.msgmax | waits 0/1 sysctl-forbidden
            """)
    void anUnsafeSysctlIsRefused(String name, String version, @Nullable String running, String outcome) {
        String spec = "securityContext: {sysctls: [{name: %s, value: '1'}]}";
        Scenario cluster = beside(
                nodes("a").settings("kubernetesVersion: '" + version + "'"),
                running == null ? null : spec.formatted(running));

        assertThat(cluster.outcome(deployment(1, spec.formatted(name)))).isEqualTo(outcome);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            every node has it | a; b | a b | schedulable 1/1
            no node has it | a; b | '' | waits 0/1 driver-missing
            the scheduler may choose a node without it | a; b | a | unknown 0/1 driver-missing
            the node without it is tainted | a; b pool=x:NoSchedule | a | schedulable 1/1
            the node without it is cordoned | a; b cordoned | a | schedulable 1/1
            the node without it is too small | a; b cpu:500m | a | schedulable 1/1
            the CSINodes were not exported | a; b | | schedulable 1/1
            """)
    void anInlineVolumeNeedsItsDriverOnTheNode(String name, String nodes, @Nullable String registered, String outcome) {
        Scenario cluster = nodes(nodes);
        for (String node : registered == null ? List.<String>of() : List.of("a", "b")) {
            cluster.with(
                    STORAGE,
                    "CSINode",
                    node,
                    registered.contains(node) ? "spec: {drivers: [{name: keys.csi.example}]}" : "");
        }

        assertThat(cluster.outcome(deployment(1, "requests: {cpu: 1}, " + INLINE)))
                .isEqualTo(outcome);
    }

    @Test
    void aDriverThatTheReleaseInstallsIsNotMissing() {
        List<Judgement> parts = nodes("a")
                .with(STORAGE, "CSINode", "a", "")
                .judgeRelease(
                        deployment(1, INLINE),
                        map("apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: keys.csi.example}"));

        assertThat(Scenario.summary(parts.get(0))).isEqualTo(FINE);
    }

    @ParameterizedTest(name = "{1} on {0}")
    @CsvSource(delimiter = '|', textBlock = """
            a @=mps nvidia.com/gpu:20; b | nvidia.com/gpu: 2 | waits 0/1 gpu-sharing
            a @=mps nvidia.com/gpu.shared:20 | nvidia.com/gpu.shared: 2 | waits 0/1 gpu-sharing
            a @=mps nvidia.com/gpu:20; b nvidia.com/gpu:8 | nvidia.com/gpu: 2 | unknown 0/1 gpu-sharing
            a @=mps nvidia.com/gpu:20 | nvidia.com/gpu: 1 | schedulable 1/1
            a @=time-slicing nvidia.com/gpu:20 | nvidia.com/gpu: 2 | schedulable 1/1
            a @=none nvidia.com/mps.capable=true nvidia.com/gpu:8 | nvidia.com/gpu: 2 | schedulable 1/1
            a @=mps nvidia.com/gpu:4 nvidia.com/gpu.shared:20 | nvidia.com/gpu: 2 | schedulable 1/1
            """)
    void mpsGivesAContainerOneShare(String nodes, String limits, String outcome) {
        assertThat(nodes(nodes.replace("@", "nvidia.com/gpu.sharing-strategy"))
                        .outcome(deployment(1, "limits: {" + limits + "}")))
                .isEqualTo(outcome);
    }

    @Test
    void mpsAllowsOneShareForEachOfTwoContainers() {
        String containers = "containers: [{name: a, @}, {name: b, @}]"
                .replace("@", "image: app, resources: {limits: {nvidia.com/gpu: 1}}");

        assertThat(nodes("a nvidia.com/gpu.sharing-strategy=mps nvidia.com/gpu:20")
                        .outcome(deployment(1, containers)))
                .isEqualTo(FINE);
    }

    private static Scenario openShift(String labels) {
        return nodes("a node.openshift.io/os_id=rhcos")
                .with(
                        "v1",
                        "Namespace",
                        "shop",
                        "metadata: {labels: {" + labels
                                + "}, annotations: {openshift.io/sa.scc.uid-range: 1000840000/10000}}");
    }

    @ParameterizedTest(name = "pod {0}, container {1}, beside {2}")
    @CsvSource(delimiter = '|', textBlock = """
            runAsUser: 1001 | '' | | waits 0/1 id-range
            fsGroup: 1001 | '' | | waits 0/1 id-range
            '' | runAsUser: 1000850000 | | waits 0/1 id-range
            fsGroup: 1000840000 | runAsUser: 1000849999 | | schedulable 1/1
            runAsUser: 1001 | runAsUser: 1000840000 | | schedulable 1/1
            runAsNonRoot: true, runAsGroup: 1001 | '' | | schedulable 1/1
            runAsUser: 1001 | '' | securityContext: {runAsUser: 1000840000} | waits 0/1 id-range
            runAsUser: 1001 | '' | securityContext: {runAsUser: 999} | schedulable 1/1
            runAsUser: 1001 | '' | securityContext: {} | waits 0/1 id-range
            """)
    void openShiftAllowsOnlyTheNamespacesIds(
            String ofPod, String ofContainer, @Nullable String running, String outcome) {
        assertThat(beside(openShift(""), running).outcome(deployment(1, secured(ofPod, ofContainer))))
                .isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({"anyuid, schedulable 1/1", "restricted-v2, waits 0/1 id-range"})
    void aConstraintThatAPodRunsUnderOrATemplateRequiresCounts(String constraint, String outcome) {
        ObjectNode web = deployment(1, secured("runAsUser: 1001", ""));
        Scenario cluster = beside(openShift(""), "");
        ((ObjectNode) cluster.objects().get(cluster.objects().size() - 1))
                .withObject("/metadata/annotations")
                .put("openshift.io/scc", constraint);

        assertThat(cluster.outcome(web)).isEqualTo(outcome);
        web.withObject("/spec/template/metadata/annotations").put("openshift.io/required-scc", constraint);
        assertThat(openShift("").outcome(web)).isEqualTo(outcome);
    }

    @Test
    void openShiftsConstraintCanBeLiftedOrYetToBeAssigned() {
        ObjectNode web = deployment(1, secured("runAsUser: 1001", ""));
        ObjectNode binding = map(
                "apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: ids}, roleRef: {name: 'system:openshift:scc:nonroot-v2'}");

        assertThat(Scenario.summary(openShift("").judgeRelease(web, binding).get(0)))
                .isEqualTo(FINE);
        assertThat(openShift("openshift.io/run-level: '1'").outcome(web)).isEqualTo(FINE);
        assertThat(nodes("a").outcome(web)).isEqualTo(FINE);
        assertThat(nodes("a node.openshift.io/os_id=rhcos").outcome(web)).isEqualTo("waits 0/1 id-range");
        assertThat(openShift("").judge(web).fixes())
                .extracting(Fix::description)
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("remove runAsUser"),
                        second -> assertThat(second)
                                .isEqualTo("run oc adm policy add-scc-to-user nonroot-v2 -z default -n shop"));
    }

    private static Scenario runningOn(String osImage) {
        Scenario cluster = nodes("a");
        ((ObjectNode) cluster.objects().get(0)).withObject("/status/nodeInfo").put("osImage", osImage);
        return cluster;
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            no label | Talos (v1.11.3) | shop | '' | hostPID: true | | waits 0/1 pod-security
            only a warning label | Talos (v1.11.3) | shop | @warn: privileged | hostNetwork: true | | waits 0/1 pod-security
            plain pods run | Talos (v1.11.3) | shop | '' | hostPID: true | '' | waits 0/1 pod-security
            a host pod runs | Talos (v1.11.3) | shop | '' | hostPID: true | volumes: [{name: v, hostPath: {path: /}}] | schedulable 1/1
            labelled privileged | Talos (v1.11.3) | shop | @enforce: privileged | hostPID: true | | schedulable 1/1
            exempt | Talos (v1.11.3) | kube-system | '' | hostPID: true | | schedulable 1/1
            meets baseline | Talos (v1.11.3) | shop | '' | securityContext: {runAsUser: 0} | | schedulable 1/1
            another system | Ubuntu 24.04 | shop | '' | hostPID: true | | schedulable 1/1
            """)
    void talosEnforcesBaseline(
            String name,
            String osImage,
            String namespace,
            String labels,
            String spec,
            @Nullable String running,
            String outcome) {
        Scenario cluster = beside(runningOn(osImage), running)
                .with(
                        "v1",
                        "Namespace",
                        namespace,
                        "metadata: {labels: {" + labels.replace("@", "pod-security.kubernetes.io/") + "}}");
        ObjectNode web = deployment(1, spec);
        web.withObject("/metadata").put("namespace", namespace);

        assertThat(cluster.outcome(web)).isEqualTo(outcome);
    }

    @Test
    void evenStrictOnlyWarnsWhereHiddenConfigurationDecides() {
        assertThat(List.of(
                        nodes("a").judge(deployment(1, "securityContext: {sysctls: [{name: kernel.msgmax}]}")),
                        openShift("").judge(deployment(1, "securityContext: {runAsUser: 1}")),
                        runningOn("Talos").judge(deployment(1, "hostPID: true"))))
                .allMatch(judgement -> judgement.verdict() == Verdict.WAITS && !Mode.STRICT.denies(judgement));
    }

    private static ObjectNode autoscaler(String spec, String target) {
        return map(
                "apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {name: web, namespace: shop}, spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, "
                        + spec
                        + "}, status: {recommendation: {containerRecommendations: [{containerName: main, target: {"
                        + target + "}}]}}");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            too large | '' | requests: {memory: 2Gi} | memory: 9Gi | waits 0/1 vertical-autoscaler request-too-large
            at creation only | updatePolicy: {updateMode: Initial} | '' | cpu: 5 | waits 0/1 vertical-autoscaler request-too-large
            fits | '' | requests: {memory: 2Gi} | memory: 3Gi | schedulable 1/1
            lowers a request that is too large | '' | requests: {memory: 20Gi} | memory: 3Gi | schedulable 1/1
            only recommends | updatePolicy: {updateMode: 'Off'} | requests: {memory: 2Gi} | memory: 9Gi | schedulable 1/1
            off for the container | @mode: 'Off'}]} | requests: {memory: 2Gi} | memory: 9Gi | schedulable 1/1
            controls only cpu | @controlledResources: [cpu]}]} | requests: {memory: 2Gi} | memory: 9Gi | schedulable 1/1
            capped | @maxAllowed: {memory: 3Gi}}]} | requests: {memory: 2Gi} | memory: 9Gi | schedulable 1/1
            capped by the limit | @controlledValues: RequestsOnly}]} | limits: {memory: 3Gi} | memory: 9Gi | schedulable 1/1
            the limit grows too | '' | limits: {memory: 3Gi} | memory: 9Gi | waits 0/1 vertical-autoscaler request-too-large
            another fault stays a proof | '' | nodeSelector: {disk: ssd} | memory: 3Gi | never 0/1 selector-key
            """)
    void aVerticalAutoscalerReplacesTheRequests(
            String name, String spec, String resources, String target, String outcome) {
        Scenario cluster = nodes("a")
                .with(autoscaler(
                        spec.replace("@", "resourcePolicy: {containerPolicies: [{containerName: '*', "), target));

        assertThat(cluster.outcome(deployment(1, resources))).isEqualTo(outcome);
    }

    @Test
    void aRecommendationSurvivesTheApplyOfItsAutoscalerAndObeysALimitRange() {
        ObjectNode scaler = autoscaler("", "memory: 9Gi");
        ObjectNode web = deployment(1, "requests: {memory: 1Gi}, limits: {memory: 2Gi}");
        Judgement judgement = nodes("a").with(scaler).judgeRelease(web, scaler).get(0);

        assertThat(judgement.fixes())
                .extracting(Fix::description)
                .first()
                .asString()
                .startsWith("set maxAllowed.memory to 8Gi for container main");
        assertThat(nodes("a")
                        .with(scaler)
                        .limitRange("sizes", "type: Container, max: {memory: 6Gi}")
                        .outcome(web))
                .isEqualTo(FINE);
    }

    @Test
    void aNamespaceThatIsBeingDeletedAdmitsNoPod() {
        assertThat(nodes("a")
                        .with("v1", "Namespace", "shop", "metadata: {deletionTimestamp: '2026-01-02T15:04:05Z'}")
                        .outcome(workload("Job", "", "")))
                .isEqualTo("never 0/1 namespace-deleted");
    }
}
