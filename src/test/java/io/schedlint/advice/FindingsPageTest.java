package io.schedlint.advice;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.joining;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.podSpec;
import static io.schedlint.testing.Scenario.spread;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.creation.MissingConfig;
import io.schedlint.engine.Submission;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.read.DumpedConfigNames;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.workload.DryRunResult;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Gpus;
import io.schedlint.testing.Queues;
import io.schedlint.testing.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps docs/findings.md true: each code has a section there, whose example is what the engine says today. */
class FindingsPageTest {
    private static final String MOUNTS = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]";
    private static final String CLAIMS =
            "replicas: 1, volumeClaimTemplates: [{metadata: {name: data}, spec: {%s accessModes: [ReadWriteOnce], resources: {requests: {storage: 50Gi}}}}]";
    private static final String GPUS = "node-1 4*h100; node-2 4*h100; node-3 4*t4";
    private static final String STORAGE = "storage.k8s.io/v1";

    @ParameterizedTest
    @EnumSource(Code.class)
    void showsATrueExampleOf(Code code) throws IOException {
        assertThat(Files.readString(Path.of("docs/findings.md"))).contains(section(code));
    }

    @Test
    void listsNoOtherCode() throws IOException {
        assertThat(Files.readAllLines(Path.of("docs/findings.md")))
                .filteredOn(line -> line.startsWith("### "))
                .hasSize(Code.values().length);
    }

    static String section(Code code) {
        Judgement judgement = example(code);
        Finding finding = judgement.findings().stream()
                .filter(found -> found.code() == code)
                .findFirst()
                .orElseThrow(() -> new AssertionError(code + " is not in " + judgement));
        return "### " + code.title() + "\n\n" + code.summary() + ".\n\n    "
                + finding.severity().title() + ": " + finding.message() + "\n"
                + (finding.hint().isEmpty() ? "" : "    hint: " + finding.hint() + "\n");
    }

    private static Scenario withVolume(String nodes, String mode, String volume) {
        return nodes(nodes)
                .with(
                        "v1",
                        "PersistentVolume",
                        "disk-1",
                        "spec: {capacity: {storage: 1Gi}, accessModes: [" + mode
                                + "], csi: {driver: disk.csi.example}, " + volume + "}")
                .with(
                        "v1",
                        "PersistentVolumeClaim",
                        "data",
                        "metadata: {annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {volumeName: disk-1, accessModes: ["
                                + mode + "], resources: {requests: {storage: 1Gi}}}");
    }

    private static Judgement claiming(Scenario cluster, String request) {
        return cluster.with(Gpus.template(Gpus.exactly(request))).judge(deployment(1, Gpus.CLAIMS));
    }

    private static Judgement example(Code code) {
        Scenario two = nodes("node-1 zone=a disk=ssd; node-2 zone=b disk=hdd");
        Scenario one = nodes("node-1");
        return switch (code) {
            case SELECTOR_KEY -> two.judge(deployment(1, "nodeSelector: {dsik: ssd}"));
            case SELECTOR_VALUE ->
                nodes("g nvidia.com/gpu.product=NVIDIA-H100-80GB-HBM3")
                        .judge(deployment(1, "nodeSelector: {nvidia.com/gpu.product: H100-80GB}"));
            case SELECTOR_COMBINATION ->
                two.judge(deployment(1, "nodeSelector: {disk: ssd, topology.kubernetes.io/zone: b}"));
            case NOT_MODELLED -> one.judge(workload("Job", "managedBy: kueue.x-k8s.io/multikueue", ""));
            case SERVICE_ACCOUNT ->
                one.with("v1", "ServiceAccount", "deployer", "").judge(deployment(1, "serviceAccountName: depolyer"));
            case POD_SECURITY ->
                one.with(
                                "v1",
                                "Namespace",
                                "shop",
                                "metadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}")
                        .judge(deployment(1, "hostPID: true"));
            case APPLY_ORDER -> {
                ObjectNode job = workload("Job", "", "serviceAccountName: web");
                job.withObject("/metadata/annotations").put("argocd.argoproj.io/hook", "PreSync");
                yield one.with("v1", "ServiceAccount", "default", "")
                        .judgeRelease(job, Scenario.map("apiVersion: v1, kind: ServiceAccount, metadata: {name: web}"))
                        .get(0);
            }
            case NOT_RENDERED ->
                one.judge(Scenario.map(
                        "apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web}, spec: {}"));
            case RUN_AS_NON_ROOT -> one.judge(deployment(1, "securityContext: {runAsNonRoot: true, runAsUser: 0}"));
            case SYSCTL_FORBIDDEN ->
                one.judge(deployment(1, "securityContext: {sysctls: [{name: net.core.somaxconn, value: '8192'}]}"));
            case GPU_SHARING ->
                nodes("gpu-1 nvidia.com/gpu.sharing-strategy=mps nvidia.com/gpu:20")
                        .judge(deployment(1, "limits: {nvidia.com/gpu: 2}"));
            case ID_RANGE ->
                one.with(
                                "v1",
                                "Namespace",
                                "shop",
                                "metadata: {annotations: {openshift.io/sa.scc.uid-range: 1000840000/10000}}")
                        .judge(deployment(1, "securityContext: {runAsUser: 1001}"));
            case NAMESPACE_DELETED ->
                one.with("v1", "Namespace", "shop", "metadata: {deletionTimestamp: '2026-01-02T15:04:05Z'}")
                        .judge(deployment(1, ""));
            case IMMUTABLE_FIELD ->
                one.running(workload("StatefulSet", CLAIMS.formatted(""), ""), "node-1")
                        .judge(workload("StatefulSet", CLAIMS.formatted("").replace("50Gi", "80Gi"), ""));
            case POD_RESIZE ->
                two.pod("web", "node-1", "", "requests: {cpu: 1}")
                        .pod("db-0", "node-1", "", "requests: {cpu: 2}")
                        .judge(workload("Pod", "", "requests: {cpu: 3}"));
            case VERTICAL_AUTOSCALER ->
                one.with(
                                "autoscaling.k8s.io/v1",
                                "VerticalPodAutoscaler",
                                "web",
                                "spec: {targetRef: {kind: Deployment, name: web}}, status: {recommendation: {containerRecommendations: [{containerName: main, target: {memory: 9Gi}}]}}")
                        .judge(deployment(1, "requests: {memory: 2Gi}"));
            case CONFIG_MISSING -> {
                ObjectNode web =
                        deployment(1, "containers: [{name: main, envFrom: [{secretRef: {name: db-credentails}}]}]");
                DumpedConfigNames names = new DumpedConfigNames();
                names.add(new ObjectKey(Kind.SECRET, "shop", "db-credentials"));
                List<ClusterObject> objects = Bundle.objects(web.toString(), "shop");
                yield new MissingConfig(one.view(), names, objects, Set.of())
                        .noted((Workload) objects.get(0), one.judge(web));
            }
            case SHARED_TEMPLATE ->
                one.with(deployment(0, ""))
                        .with(
                                "argoproj.io/v1alpha1",
                                "Rollout",
                                "web-rollout",
                                "spec: {replicas: 1, selector: {matchLabels: {app: web}}, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}}")
                        .judge(deployment(0, "requests: {cpu: 5}"));
            case CRITICAL_PRIORITY ->
                nodes("node-1 cloud.google.com/gke-nodepool=main")
                        .judge(deployment(1, "priorityClassName: system-cluster-critical"));
            case INVALID_POD -> two.judge(deployment(1, spread(Labels.ZONE, "matchLabelKeys: [app]")));
            case OPERATING_SYSTEM ->
                nodes("node-1 kubernetes.io/os=linux; win-1 kubernetes.io/os=windows")
                        .judge(deployment(1, ""));
            case DRIVER_MISSING ->
                one.with(STORAGE, "CSINode", "node-1", "")
                        .with(
                                STORAGE,
                                "StorageClass",
                                "gp2",
                                "provisioner: kubernetes.io/aws-ebs, volumeBindingMode: WaitForFirstConsumer")
                        .judge(workload("StatefulSet", CLAIMS.formatted("storageClassName: gp2,"), ""));
            case QUEUED -> {
                ObjectNode job = workload("Job", "", "");
                job.withObject("/metadata/labels").put("kueue.x-k8s.io/queue-name", "ci");
                yield one.judge(job);
            }
            case QUEUE_INACTIVE -> Queues.cluster("a100 8", "").judge(Queues.in("trianing", Queues.job(1, "")));
            case QUEUE_NAMESPACE ->
                Queues.cluster("a100 8", "namespaceSelector: {matchLabels: {team: research}}")
                        .with("v1", "Namespace", "shop", "")
                        .judge(Queues.job(1, ""));
            case QUEUE_QUOTA ->
                Queues.cluster("a100 8", "cohortName: all")
                        .with(Queues.clusterQueue("other", "a100 2", "cohortName: all"))
                        .judge(Queues.job(12, ""));
            case QUEUE_FLAVOR -> Queues.cluster("a100 8", "").judge(Queues.job(1, "nodeSelector: {gpu: t4}"));
            case QUEUE_TOPOLOGY -> {
                ObjectNode job = Queues.job(12, "");
                job.withObject("/spec/template/metadata/annotations")
                        .put("kueue.x-k8s.io/podset-required-topology", "rack");
                yield Queues.cluster("a100 16", "")
                        .with(Queues.flavor("a100", "topologyName: racks"))
                        .with(Queues.object("Topology", "racks", "spec: {levels: [{nodeLabel: rack}]}"))
                        .judge(job);
            }
            case QUEUE_TURN ->
                Queues.cluster("a100 8 used=6", "")
                        .with(Queues.admitted("shop/sweep", 0, "research", "a100", 6))
                        .with(Queues.pending("shop/earlier", 0))
                        .judge(Queues.job(4, ""));
            case REPLICA_RANGE ->
                two.with(
                                "autoscaling/v2",
                                "HorizontalPodAutoscaler",
                                "web",
                                "spec: {maxReplicas: 10, scaleTargetRef: {kind: Deployment, name: web}}")
                        .judge(deployment(1, "requests: {cpu: 2}"));
            case COMPETITION -> {
                ObjectNode api = deployment(1, "requests: {cpu: 3}");
                api.withObject("/metadata").put("name", "api");
                yield one.judgeRelease(deployment(1, "requests: {cpu: 3}"), api).get(0);
            }
            case HELM_HOOK -> {
                ObjectNode job = workload("Job", "", MOUNTS);
                job.withObject("/metadata/annotations").put("helm.sh/hook", "pre-install");
                yield one.judgeRelease(
                                job,
                                Scenario.map("apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}"))
                        .get(0);
            }
            case NODE_NAME -> two.judge(deployment(1, "nodeName: node1"));
            case NODE_UNAVAILABLE -> nodes("node-1 cordoned").judge(deployment(1, ""));
            case TAINT ->
                nodes("g dedicated=gpu:NoSchedule")
                        .judge(deployment(1, "tolerations: [{key: dedicated, value: 'true'}]"));
            case RESOURCE_MISSING -> nodes("g nvidia.com/gpu:1").judge(deployment(1, "limits: {nvidia.com/gpus: 1}"));
            case REQUEST_TOO_LARGE -> one.judge(deployment(1, "requests: {cpu: 500}"));
            case TOTAL_CAPACITY -> two.judge(deployment(3, "requests: {cpu: 3}"));
            case NO_ROOM ->
                one.pod("db-0", "node-1", "", "requests: {memory: 6Gi}")
                        .judge(deployment(1, "requests: {memory: 4Gi}"));
            case POD_SLOTS ->
                nodes("node-1 pods:1").pod("db-0", "node-1", "", "").judge(deployment(1, ""));
            case UNIT_SLIP -> one.judge(deployment(1, "requests: {memory: 256m}"));
            case HOST_PORT -> two.judge(deployment(3, "ports: [{containerPort: 443, hostPort: 443}]"));
            case ANTI_AFFINITY -> two.judge(deployment(3, ONE_PER_NODE));
            case REPELLED -> one.pod("db-0", "node-1", "", ONE_PER_NODE).judge(deployment(1, ""));
            case POD_AFFINITY -> one.judge(deployment(1, joining("app: db", Labels.HOSTNAME)));
            case TOPOLOGY_SPREAD ->
                nodes("node-1; control-1 node-role.kubernetes.io/control-plane:NoSchedule")
                        .judge(deployment(2, spread(Labels.HOSTNAME, "")));
            case TOPOLOGY_KEY -> two.judge(deployment(1, spread("zone", "")));
            case CLAIM_MISSING -> one.judge(deployment(1, MOUNTS));
            case CLAIM_UNBOUND ->
                one.with(STORAGE, "StorageClass", "fast", "provisioner: disk.csi.example")
                        .judge(workload("StatefulSet", CLAIMS.formatted(""), ""));
            case VOLUME_TOPOLOGY ->
                withVolume(
                                "node-1 zone=a",
                                "ReadWriteOnce",
                                "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [c]}]}]}}")
                        .judge(deployment(1, MOUNTS));
            case VOLUME_IN_USE ->
                withVolume("node-1", "ReadWriteOncePod", "")
                        .pod("db-0", "node-1", "", MOUNTS)
                        .judge(deployment(1, MOUNTS));
            case VOLUME_LIMIT ->
                withVolume("node-1", "ReadWriteOnce", "")
                        .with(
                                STORAGE,
                                "CSINode",
                                "node-1",
                                "spec: {drivers: [{name: disk.csi.example, allocatable: {count: 1}}]}")
                        .with(
                                STORAGE,
                                "VolumeAttachment",
                                "other",
                                "spec: {attacher: disk.csi.example, nodeName: node-1, source: {persistentVolumeName: disk-2}}")
                        .judge(deployment(1, MOUNTS));
            case STORAGE_CAPACITY ->
                one.with(
                                STORAGE,
                                "StorageClass",
                                "lvm",
                                "provisioner: lvm.csi.example, volumeBindingMode: WaitForFirstConsumer")
                        .with(STORAGE, "CSIDriver", "lvm.csi.example", "spec: {storageCapacity: true}")
                        .with(
                                STORAGE,
                                "CSIStorageCapacity",
                                "all",
                                "storageClassName: lvm, nodeTopology: {}, capacity: 20Gi")
                        .judge(workload("StatefulSet", CLAIMS.formatted("storageClassName: lvm,"), ""));
            case VOLUME_ATTACHED ->
                withVolume("node-1; node-2", "ReadWriteOnce", "")
                        .pod("db-0", "node-1", "", MOUNTS)
                        .judge(deployment(1, MOUNTS));
            case QUOTA_EXCEEDED -> two.quota("hard: {requests.cpu: 4}").judge(deployment(6, "requests: {cpu: 1}"));
            case QUOTA_UNSPECIFIED -> one.quota("hard: {limits.memory: 8Gi}").judge(deployment(1, ""));
            case LIMIT_RANGE ->
                one.limitRange("defaults", "type: Container, default: {memory: 512Mi}")
                        .judge(deployment(1, "requests: {memory: 1Gi}"));
            case MISPLACED_FIELD ->
                one.judge(workload("Deployment", "tolerations: [{key: dedicated, value: gpu}]", ""));
            case DRY_RUN_REFUSED -> {
                Workload web = (Workload)
                        Bundle.objects(deployment(1, "").toString(), "shop").get(0);
                DryRunResult refused = new DryRunResult.Refused(
                        DryRunResult.Ground.OTHER,
                        "admission webhook \"images.example.com\" denied the request: unsigned image");
                yield Advisor.judge(
                        one.view(),
                        Submission.create(web.withTemplate(web.template().with(refused))),
                        new Advisor.Options(Duration.ofMinutes(1), true, 0));
            }
            case PRIORITY_CLASS -> one.judge(deployment(1, "priorityClassName: critical"));
            case RUNTIME_CLASS ->
                one.with("node.k8s.io/v1", "RuntimeClass", "gvisor", "handler: runsc")
                        .judge(deployment(1, "runtimeClassName: runsc"));
            case NAMESPACE_SELECTOR ->
                two.with("v1", "Namespace", "shop", "metadata: {annotations: {openshift.io/node-selector: disk=hdd}}")
                        .judge(deployment(1, "nodeSelector: {disk: ssd}"));
            case ROLLOUT_DEADLOCK ->
                two.running(deployment(2, ONE_PER_NODE), "node-1", "node-2")
                        .judge(deployment(2, "image: 'app:2', " + ONE_PER_NODE));
            case NEXT_ROLLOUT -> nodes("g nvidia.com/gpu:1").judge(deployment(1, "limits: {nvidia.com/gpu: 1}"));
            case PREEMPTION ->
                one.pod("batch-1", "node-1", "", "requests: {cpu: 3}")
                        .judge(workload("Pod", "", "priorityClassName: system-node-critical, requests: {cpu: 2}"));
            case AUTOSCALER ->
                one.settings("nodePools: [{name: large, maxNodes: 2, allocatable: {cpu: 16, memory: 64Gi}}]")
                        .judge(deployment(1, "requests: {cpu: 8}"));
            case POD_ALTERED ->
                nodes("node-1 team=a:NoSchedule")
                        .runningAs(
                                workload("StatefulSet", "", ""),
                                podSpec("tolerations: [{key: team, value: a}]"),
                                "node-1")
                        .judge(deployment(1, ""));
            case OTHER_SCHEDULER -> one.judge(deployment(1, "schedulerName: volcano"));
            case SCHEDULING_GATES -> one.judge(deployment(1, "schedulingGates: [{name: example.com/queue}]"));
            case RESOURCE_CLAIMS ->
                claiming(
                        Gpus.cluster("node-1")
                                .with(Gpus.slice(
                                        "mig",
                                        "nodeName: node-1",
                                        7,
                                        "h100",
                                        "consumesCounters: [{counterSet: card}]")),
                        "");
            case DEVICE_SELECTOR -> claiming(Gpus.cluster(GPUS), Gpus.selectors("@.model == 'H100'"));
            case DEVICE_ERROR -> claiming(Gpus.cluster(GPUS), Gpus.selectors("@.mig"));
            case DEVICE_COUNT -> claiming(Gpus.cluster(GPUS), "count: 8");
            case DEVICE_IN_USE ->
                claiming(
                        Gpus.cluster("node-1 2*t4")
                                .pod("trainer", "node-1", "", "")
                                .with(Gpus.held("trainer-gpu", "trainer", "node-1-t4", 0)),
                        "count: 2");
            case DEVICE_UNAVAILABLE ->
                claiming(
                        Gpus.cluster("node-1")
                                .settings("kubernetesVersion: '1.36'")
                                .with(Gpus.slice(
                                        "cards",
                                        "nodeName: node-1",
                                        2,
                                        "t4",
                                        "taints: [{key: ecc-errors, effect: NoSchedule}]")),
                        "");
            case VIEW_INCOMPLETE -> one.unreadable(Kind.RESOURCE_QUOTA).judge(deployment(1, ""));
            case TIME_BUDGET ->
                one.options(new Advisor.Options(Duration.ZERO, true, 0)).judge(deployment(1, ""));
        };
    }
}
