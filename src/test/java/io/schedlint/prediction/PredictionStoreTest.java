package io.schedlint.prediction;

import static io.schedlint.audit.Manifests.apart;
import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.ownedBy;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.running;
import static io.schedlint.audit.Manifests.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.audit.Manifests;
import io.schedlint.cluster.ClusterView;
import io.schedlint.config.SettingsFile;
import io.schedlint.engine.Submission;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.StoredWorkloadJudge;
import io.schedlint.workloads.TopLevelWorkloads;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case is a cluster, what is applied to it, and the clusters that follow. */
class PredictionStoreTest {
    private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
    private static final String SSD = "nodeSelector: {disk: ssd}";
    private static final String GPU = "nodeSelector: {pool: gpu}";
    private static final String TOLERANT = "tolerations: [{key: spot, operator: Exists, effect: NoSchedule}]";
    private static final String N1 = node("n1", "4", "", "");
    private static final String SPOT = node("n1", "4", "", "taints: [{key: spot, effect: NoSchedule}]");
    private static final String HOG = pod("shop/hog", "hog", "n1", "3500m", "");
    private static final String KARPENTERS = newNode("g1", "8", "pool: gpu, karpenter.sh/nodepool: gpu", "");
    private static final String TURNED_DOWN =
            "phase: Pending, conditions: [{type: PodScheduled, status: 'False', message: no room}]";

    private final List<ResolvedPrediction> heard = new ArrayList<>();
    private final PredictionStore ledger = new PredictionStore(START, heard::add);

    private record Later(int seconds, String cluster) {}

    static Stream<Arguments> outcomes() {
        String plain = web("", "");
        String apart = apart("web", "kubernetes.io/hostname");
        String pinned = "nodeName: gone";
        return Stream.of(
                row("what fits and is bound", N1, plain, "schedulable held", at(1, N1, web("", "n1"))),
                row("a never stays open for ten minutes", N1, web(SSD, ""), "", at(599, N1, web(SSD, ""))),
                row("and has then held", N1, web(SSD, ""), "never held", at(600, N1, web(SSD, ""))),
                row(
                        "a waived never counts",
                        N1,
                        waiving("all", web(SSD, "")),
                        "never held",
                        at(600, N1, waiving("all", web(SSD, "")))),
                row(
                        "a waived never that runs is no contradiction",
                        N1,
                        waiving("selector-key", web(SSD, "")),
                        "never overtaken",
                        at(1, N1, waiving("selector-key", web(SSD, "n1")))),
                row(
                        "nor is one that is waived after it was admitted",
                        N1,
                        web(SSD, ""),
                        "never overtaken",
                        at(1, N1, waiving("all", web(SSD, "n1")))),
                row(
                        "nor a waived wait that runs at once",
                        N1 + HOG,
                        waiving("no-room", plain),
                        "waits overtaken",
                        at(1, N1, HOG, waiving("no-room", web("", "n1")))),
                row(
                        "a waiver of another finding excuses nothing",
                        N1,
                        waiving("taint", web(SSD, "")),
                        "never contradicted",
                        at(1, N1, waiving("taint", web(SSD, "n1")))),
                row(
                        "a waiver does not excuse a promise",
                        N1,
                        waiving("all", plain),
                        "schedulable contradicted",
                        at(1, N1, waiving("all", plain)),
                        at(121, N1, waiving("all", plain))),
                row(
                        "a mended manifest",
                        N1,
                        web(SSD, ""),
                        "never overtaken",
                        at(1, N1, web(SSD, "")),
                        at(2, N1, web("", "n1"))),
                row("a deleted workload", N1, web(SSD, ""), "never overtaken", at(1, N1, web(SSD, "")), at(2, N1)),
                row(
                        "a scale down",
                        N1,
                        running("shop/web", "3", "", "", ""),
                        "never overtaken",
                        at(1, N1, running("shop/web", "3", "", "n1", "")),
                        at(2, N1, running("shop/web", "3", "", "n1"))),
                row(
                        "a node that gets the label",
                        N1,
                        web(SSD, ""),
                        "never overtaken",
                        at(1, node("n1", "4", "disk: ssd", ""), web(SSD, "n1"))),
                row(
                        "a quota that is raised",
                        N1 + quota("500m"),
                        plain,
                        "never overtaken",
                        at(1, N1, quota("2"), web("", "n1"))),
                row(
                        "a node that a new NodePool made",
                        N1,
                        web(GPU, ""),
                        "never overtaken",
                        at(1, N1, KARPENTERS, web(GPU, "g1"), """
                        ---
                        {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: gpu}, spec: {template: {metadata: {labels: {pool: gpu}}}}}
                        """)),
                row(
                        "a group whose limit is raised, and reached",
                        N1 + group(1, 1),
                        running("shop/web", "3", "", "", ""),
                        "never overtaken",
                        at(1, N1, group(1, 2), running("shop/web", "3", "", "n1", "")),
                        at(90, N1, newNode("n2", "4", "", ""), group(2, 2), running("shop/web", "3", "", "n1", "n2"))),
                row(
                        "a promised node that comes",
                        N1 + group(1, 2),
                        running("shop/web", "3", "", "", ""),
                        "waits held",
                        at(90, N1, newNode("n2", "4", "", ""), group(2, 2), running("shop/web", "3", "", "n1", "n2"))),
                row(
                        "a promised node that never comes",
                        N1 + group(1, 2),
                        running("shop/web", "3", "", "", ""),
                        "waits contradicted",
                        at(1, N1, group(1, 2), running("shop/web", "3", "", "n1", "")),
                        at(600, N1, group(1, 2), running("shop/web", "3", "", "n1", ""))),
                row(
                        "or that a lowered maximum keeps away",
                        N1 + group(1, 2),
                        running("shop/web", "3", "", "", ""),
                        "waits overtaken",
                        at(1, N1, group(1, 1), running("shop/web", "3", "", "n1", "")),
                        at(600, N1, group(1, 1), running("shop/web", "3", "", "n1", ""))),
                row(
                        "an autoscaler's node",
                        N1,
                        web(GPU, ""),
                        "never contradicted",
                        at(1, N1, KARPENTERS, web(GPU, "g1"))),
                row(
                        "a node with no sign of one",
                        N1,
                        web(GPU, ""),
                        "never contradicted excused",
                        at(1, N1, newNode("g1", "8", "pool: gpu", ""), web(GPU, "g1"))),
                row(
                        "a GKE pool is no sign of one",
                        N1,
                        web(GPU, ""),
                        "never contradicted excused",
                        at(
                                1,
                                N1,
                                newNode("g1", "8", "pool: gpu, cloud.google.com/gke-nodepool: gpu", ""),
                                web(GPU, "g1"))),
                row("an injected toleration", SPOT, plain, "never contradicted", at(1, SPOT, altered(TOLERANT, "n1"))),
                row(
                        "a pod that something bound regardless",
                        N1,
                        web(SSD, ""),
                        "never contradicted",
                        at(1, N1, web(SSD, "n1"))),
                row(
                        "naming a node is not running on it",
                        N1,
                        deployment("shop/web", 1, "1", pinned),
                        "never held",
                        at(
                                600,
                                N1,
                                deployment("shop/web", 1, "1", pinned),
                                ownedBy(
                                        "Deployment/web",
                                        workload("ReplicaSet", "shop/web", "replicas: 1", "1", pinned)),
                                ownedBy("ReplicaSet/web", pod("shop/web-x", "web", "gone", "1", "")))),
                row(
                        "old pods, before the controller has acted",
                        N1 + web("", "n1"),
                        web(SSD, ""),
                        "never held",
                        at(600, N1, web("", "n1"), deployment("shop/web", 1, "1", SSD))),
                row(
                        "a deadlock that someone broke",
                        N1 + web(apart, "n1"),
                        running("shop/web", "500m", apart, ""),
                        "never overtaken",
                        at(1, N1, web(apart, "n1"), next(apart, "")),
                        at(5, N1, web(apart, "n1"), next(apart, "")),
                        at(6, N1, next(apart, "n1"))),
                row(
                        "a deadlock that was none",
                        N1 + web(apart, "n1"),
                        running("shop/web", "500m", apart, ""),
                        "never contradicted",
                        at(1, N1, next(apart, "n1"))),
                row(
                        "what waits, and then runs",
                        N1 + HOG,
                        plain,
                        "waits held",
                        at(1, N1, HOG, plain),
                        at(5, N1, HOG, plain),
                        at(6, N1, web("", "n1"))),
                row("what still waits", N1 + HOG, plain, "waits held", at(600, N1, HOG, plain)),
                row("room that came free at once", N1 + HOG, plain, "waits overtaken", at(1, N1, web("", "n1"))),
                row("what ran without room", N1 + HOG, plain, "waits contradicted", at(1, N1, HOG, web("", "n1"))),
                row(
                        "room that another took",
                        N1,
                        plain,
                        "schedulable overtaken",
                        at(1, N1, HOG, plain),
                        at(121, N1, HOG, plain)),
                row(
                        "a pod that is turned down for a while",
                        N1,
                        plain,
                        "schedulable held",
                        at(1, N1, plain),
                        at(100, N1, plain),
                        at(101, N1, web("", "n1"))),
                row("a pod that stays so", N1, plain, "schedulable contradicted", at(1, N1, plain), at(121, N1, plain)),
                row(
                        "a Job that finished unseen",
                        N1,
                        job(""),
                        "schedulable held",
                        at(1, N1, job("status: {conditions: [{type: Complete, status: 'True'}]}\n"))),
                row("what was never stored counts as nothing", N1, plain, "", at(61, N1), at(62, N1, web("", "n1"))),
                row(
                        "unknown claims nothing",
                        N1,
                        web("schedulerName: other", ""),
                        "",
                        at(600, N1, web("schedulerName: other", "n1"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void outcomes(String rule, String before, String applied, String expected, List<Later> future) {
        apply(Manifests.view(before), applied);
        future.forEach(later -> look(later.seconds(), Manifests.view(later.cluster())));

        assertThat(heard.stream()
                        .map(settled -> settled.verdict().title() + " "
                                + settled.outcome().title()
                                + (settled.contradiction() != null
                                                && settled.contradiction().isExcused()
                                        ? " excused"
                                        : ""))
                        .collect(Collectors.joining(", ")))
                .as(rule)
                .isEqualTo(expected);
    }

    static Stream<Arguments> theSettingThatItGivesWouldHaveSparedTheVerdict() {
        String tainted = newNode(
                "g1", "8", "pool: gpu, topology.kubernetes.io/zone: a", "taints: [{key: spot, effect: NoSchedule}]");
        String nodeRequirement = GPU + ", " + TOLERANT;
        String sidecar = "initContainers: [{name: proxy, restartPolicy: Always, resources: {requests: {cpu: '9'}}}]";
        return Stream.of(
                arguments(
                        N1,
                        web(nodeRequirement, ""),
                        N1 + tainted + web(nodeRequirement, "g1"),
                        "the new node g1 (pool gpu, 8 cpu)",
                        Verdict.WAITS),
                arguments(
                        SPOT,
                        web("", ""),
                        SPOT + altered(TOLERANT, "n1"),
                        "added the toleration spot:NoSchedule",
                        Verdict.SCHEDULABLE),
                arguments(N1, web("", ""), N1 + altered(SSD, ""), "added the selector disk=ssd", Verdict.NEVER),
                arguments(N1, web("", ""), N1 + altered(sidecar, ""), "added the container proxy", Verdict.NEVER));
    }

    @ParameterizedTest(name = "{3}")
    @MethodSource
    void theSettingThatItGivesWouldHaveSparedTheVerdict(
            String before, String applied, String after, String difference, Verdict told) {
        apply(Manifests.view(before), applied);
        look(1, Manifests.view(after));
        look(121, Manifests.view(after));

        Misprediction found =
                Objects.requireNonNull(ledger.record().contradictions().get(0).contradiction());
        assertThat(found.difference()).contains(difference);
        ClusterView declared = SnapshotReader.read(
                before, SettingsFile.parse(found.setting(), "pasted").cluster());
        assertThat(StoredWorkloadJudge.explained(declared, Submission.create(workloadOf(applied)))
                        .verdict())
                .isEqualTo(told);
    }

    /** Where nothing is hidden, and the pod goes where the plain rules let it, no change can make a verdict wrong. */
    @Test
    void noChangeToAKnownNodeIsAContradiction() {
        Random random = new Random(16);
        for (int round = 0; round < 100; round++) {
            int before = random.nextInt(3) == 0 ? 0 : random.nextInt(16);
            int after = random.nextInt(3) == 0 ? 0 : random.nextInt(16);
            apply(Manifests.view(flawed(before)), web(SSD, ""));
            ClusterView later = Manifests.view(
                    at(0, flawed(after), web(SSD, after == 0 ? "n1" : "")).cluster());
            look(1, later);
            look(600, later);
        }
        assertThat(heard)
                .hasSize(100)
                .extracting(ResolvedPrediction::outcome)
                .containsOnly(PredictionOutcome.HELD, PredictionOutcome.OVERTAKEN);
    }

    /** Each bit puts one thing in the pod's way. */
    private static String flawed(int flaws) {
        return node(
                        "n1",
                        (flaws & 1) == 0 ? "4" : "500m",
                        (flaws & 2) == 0 ? "disk: ssd" : "",
                        (flaws & 4) == 0 ? "" : "taints: [{key: spot, effect: NoSchedule}]")
                + ((flaws & 8) == 0 ? "" : HOG);
    }

    @Test
    void aContradictionCountsOnlyOnAViewThatHasCaughtUp() {
        apply(Manifests.view(N1), web(SSD, ""));
        ClusterView behind = Manifests.view(N1, web(SSD, "n1"));

        ledger.look(behind, START, () -> null);
        assertThat(heard).isEmpty();
        ledger.look(behind, START, () -> Manifests.view(node("n1", "4", "disk: ssd", ""), web(SSD, "n1")));
        assertThat(heard).extracting(ResolvedPrediction::outcome).containsExactly(PredictionOutcome.OVERTAKEN);
    }

    @Test
    void aWorkloadThatComesAndGoesBetweenTwoLooksCountsOnce() {
        apply(Manifests.view(N1), web(SSD, ""));
        apply(Manifests.view(N1), web(SSD, ""));
        ledger.notice(Manifests.view(N1, web(SSD, "")));
        IntStream.range(1, 4).forEach(second -> look(second, Manifests.view(N1)));

        assertThat(heard).extracting(ResolvedPrediction::outcome).containsExactly(PredictionOutcome.OVERTAKEN);
    }

    @Test
    void itKeepsABoundedAmount() {
        ClusterView empty = Manifests.view(N1);
        int batch = PredictionStore.MOST_OPEN + 5;
        for (int round = 0; round < 2; round++) {
            ClusterView full = Manifests.view(
                    N1,
                    IntStream.range(round * batch, (round + 1) * batch)
                            .mapToObj(number ->
                                    pod("team-" + number + "/job", "job", "n1", "1", number % 50 == 0 ? SSD : ""))
                            .collect(Collectors.joining()));
            for (Pod pod : full.allPods()) {
                expect(Submission.create(Workload.of(pod)), empty);
            }
            assertThat(ledger.record().open()).isEqualTo(PredictionStore.MOST_OPEN);
            look(1, full);
        }

        PredictionHistory record = ledger.record();
        assertThat(heard).hasSize(2 * PredictionStore.MOST_OPEN);
        assertThat(record.open()).isZero();
        assertThat(record.unfollowed()).isEqualTo(10);
        assertThat(record.namespaces()).hasSize(PredictionStore.MOST_NAMESPACES);
        assertThat(record.score().count(Verdict.NEVER, PredictionOutcome.CONTRADICTED))
                .isGreaterThan(PredictionStore.MOST_CONTRADICTIONS);
        assertThat(record.contradictions()).hasSize(PredictionStore.MOST_CONTRADICTIONS);
    }

    private void apply(ClusterView view, String manifest) {
        Workload workload = workloadOf(manifest);
        Workload stored = view.workload(workload.key());
        expect(stored == null ? Submission.create(workload) : Submission.update(workload, stored), view);
    }

    private void expect(Submission submission, ClusterView view) {
        Prediction prediction = Prediction.of(submission, view, StoredWorkloadJudge.explained(view, submission), START);
        if (prediction != null) {
            ledger.expect(prediction, view);
        }
    }

    private void look(int seconds, ClusterView view) {
        ledger.look(view, START.plusSeconds(seconds), () -> view);
    }

    private static Workload workloadOf(String manifest) {
        return new TopLevelWorkloads(Manifests.view(manifest))
                .controllers()
                .get(0)
                .parts()
                .get(0);
    }

    private static Arguments row(String rule, String before, String applied, String expected, Later... future) {
        return arguments(rule, before, applied, expected, List.of(future));
    }

    /** The scheduler has turned down every pod that has no node. */
    private static Later at(int seconds, String... documents) {
        return new Later(seconds, String.join("", documents).replace("phase: Pending", TURNED_DOWN));
    }

    private static String waiving(String codes, String web) {
        return web.replace(
                "{name: web, namespace: shop}",
                "{name: web, namespace: shop, annotations: {schedlint.io/ignore: " + codes + "}}");
    }

    private static String web(String podSpec, String node) {
        return running("shop/web", "1", podSpec, node)
                .replace("labels: {app: web}, creation", "labels: {app: web, pod-template-hash: one}, creation");
    }

    /** A plain template, whose pod has gained something. */
    private static String altered(String gained, String node) {
        return web("", node)
                + ownedBy("ReplicaSet/web-1", pod("shop/web-1-0", "web", node, "1", gained))
                        .replace("phase: Pending", TURNED_DOWN);
    }

    /** The next revision of {@link #web}. */
    private static String next(String podSpec, String node) {
        return running("shop/web", "500m", podSpec, node).replace("web-1", "web-2");
    }

    private static String newNode(String name, String cpu, String labels, String spec) {
        return node(name, cpu, labels, spec).replace("{name: ", "{creationTimestamp: '2025-01-01T00:00:01Z', name: ");
    }

    private static String job(String status) {
        return workload("Job", "shop/web", "", "1", "") + status;
    }

    private static String quota(String cpu) {
        return "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: shop}, spec: {hard: {requests.cpu: '%s'}}}\n"
                .formatted(cpu);
    }

    private static String group(int size, int most) {
        return """
                ---
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: cluster-autoscaler-status, namespace: kube-system}
                data:
                  status: |
                    autoscalerStatus: Running
                    nodeGroups:
                    - name: general
                      health: {nodeCounts: {registered: {total: %d}}, cloudProviderTarget: %1$d, minSize: 1, maxSize: %d}
                """.formatted(size, most);
    }
}
