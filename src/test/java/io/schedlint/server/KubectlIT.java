package io.schedlint.server;

import static io.schedlint.server.Reviews.TYPO;
import static io.schedlint.server.Reviews.cpu;
import static io.schedlint.server.Reviews.deployment;
import static io.schedlint.server.Reviews.newImage;
import static io.schedlint.server.Reviews.oneOnEachNode;
import static io.schedlint.server.Reviews.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a person sees in kubectl, with the chart's rights and rules on a real control plane. */
class KubectlIT {
    private static final String DRY_RUN = "--dry-run=server";
    private static final String DENIED = "admission webhook \"workloads.schedlint.io\" denied the request: ";

    private static ControlPlane plane;
    private static Server server;

    @BeforeAll
    static void start() {
        plane = ControlPlane.shared();
        plane.load(Reviews.CLUSTER + quota("quota-warn", "warn") + quota("quota-enforce", "enforce"));
        Io.await("the quotas to be counted")
                .until(() -> plane.list("ResourceQuota").stream()
                        .allMatch(quota -> quota.path("status").has("used")));
        server = Server.startPatient(plane, "--client-ca", plane.authority()).register();
    }

    private static String quota(String namespace, String mode) {
        return Reviews.namespace(namespace, mode) + """
                ---
                {apiVersion: v1, kind: ResourceQuota, metadata: {name: team-cpu, namespace: %s}, spec: {hard: {requests.cpu: "2"}}}
                """.formatted(namespace);
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @AfterEach
    void freeTheRoom() {
        plane.kubectl("delete", "deployments,statefulsets,cronjobs,jobs,replicasets,pods", "--all", "-A", "--force")
                .succeeded();
        Io.await("the pods to go").until(() -> {
            plane.runKubelets();
            return plane.list("ReplicaSet").isEmpty() && plane.list("Pod").isEmpty();
        });
    }

    private static void assertDenied(Result result, String... words) {
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        assertThat(result.err()).contains(DENIED).contains(words);
    }

    /** Polls, because the view takes a moment to see what the test did before. */
    private static void awaitSilence(String manifest) {
        Io.await("silence")
                .untilAsserted(
                        () -> assertThat(plane.apply(manifest, DRY_RUN).err()).isEmpty());
    }

    /** Helm sends the two at once, before either has a pod. The general nodes have 8 cpus. */
    private static Result install(String release, int cpusOfSecond, Path chart) throws IOException {
        Io.write(chart.resolve("Chart.yaml"), "{apiVersion: v2, name: pair, version: 1.0.0}");
        Files.createDirectory(chart.resolve("templates"));
        Io.write(
                chart.resolve("templates/pair.yaml"),
                cpu("2", deployment("in-strict", 2)).replace("web", release + "-a")
                        + cpu("" + cpusOfSecond, deployment("in-strict", 2)).replace("web", release + "-b"));
        return plane.helm("install", release, chart, "-n", "in-strict");
    }

    @Test
    void strictStopsAChartWhoseWorkloadsFitOnlySingly(@TempDir Path chart) throws IOException {
        awaitSilence(workload("Job", "in-strict", 8));
        assertDenied(install("large", 3, chart), "will wait");
    }

    @RepeatedTest(3)
    void andNeverOneThatJustFits(RepetitionInfo run, @TempDir Path chart) throws IOException {
        install("snug" + run.getCurrentRepetition(), 2, chart).succeeded();
    }

    @Test
    void anAutoscalerIsJudgedByWhatItAsksOfItsWorkload() {
        String scaler =
                "---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web, namespace: in-enforce}, spec: {minReplicas: %s, maxReplicas: 20, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}";
        plane.apply(deployment("in-enforce", 1)).succeeded();

        assertDenied(plane.apply(scaler.formatted(9), DRY_RUN), "8 of 9 pods", "[replica-range]");
        assertThat(plane.apply(scaler.formatted(2), DRY_RUN).succeeded().err()).contains("maxReplicas 20", "at most 8");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments(
                        "selector",
                        deployment("in-MODE", 1, TYPO),
                        List.of("0/3 nodes are available", "general", "[selector-value]")),
                arguments(
                        "taint",
                        deployment("in-MODE", 1, "nodeSelector: {pool: gpu}"),
                        List.of("dedicated=gpu:NoSchedule", "[taint]")),
                arguments(
                        "size",
                        cpu("6", deployment("in-MODE", 1)),
                        List.of("Insufficient cpu", "app", "[request-too-large]")),
                arguments("quota", deployment("quota-MODE", 3), List.of("2 of 3 pods", "team-cpu", "[quota-exceeded]")),
                arguments(
                        "anti-affinity",
                        deployment("in-MODE", 3, oneOnEachNode()),
                        List.of("2 of 3 pods", "[anti-affinity]")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void eachCheckWarnsInWarnAndDeniesInEnforce(String check, String manifest, List<String> words) {
        Result warned = plane.apply(manifest.replace("MODE", "warn")).succeeded();
        assertThat(warned.err())
                .startsWith("Warning: Deployment web will never run")
                .contains(words);
        assertThat(warned.out()).isEqualTo("deployment.apps/web created\n");
        assertDenied(plane.apply(manifest.replace("MODE", "enforce")), words.toArray(String[]::new));
        assertThat(plane.list("Deployment")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pod", "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "CronJob"})
    void eachKindIsJudged(String kind) {
        awaitSilence(workload(kind, "in-enforce", 1));
        assertDenied(plane.apply(cpu("6", workload(kind, "in-enforce", 1))), kind + " web will never run");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in-off", "in-audit", "kube-system"})
    void someNamespacesHearNothing(String namespace) {
        assertThat(plane.apply(deployment(namespace, 1, TYPO), DRY_RUN)
                        .succeeded()
                        .err())
                .isEmpty();
    }

    @Test
    void auditRecordsTheVerdict() {
        plane.apply(workload("CronJob", "in-audit", 1, TYPO)).succeeded();
        assertThat(server.metric("schedlint_reviews_total", "\"CronJob\"", "\"audit\"", "\"never\""))
                .isEqualTo(1);
        Io.await("the log line")
                .until(() -> server.log().contains("CREATE CronJob in-audit/web user=admin mode=audit verdict=never"));
    }

    @Test
    void onlyStrictDeniesAWait() {
        plane.apply(deployment("default", 8)).succeeded();
        plane.settle();
        assertThat(plane.apply(deployment("in-enforce", 1), DRY_RUN).succeeded().err())
                .contains("will wait", "[no-room]");
        assertDenied(plane.apply(deployment("in-strict", 1)), "will wait", "[no-room]");
    }

    @Test
    void anUpdateIsDeniedOnlyForItsOwnFault() {
        plane.apply(deployment("in-enforce", 2)).succeeded();
        plane.settle();
        assertDenied(plane.apply(deployment("in-enforce", 2, TYPO)), "[selector-value]");
        assertThat(plane.apply(newImage(deployment("in-enforce", 2)))
                        .succeeded()
                        .err())
                .isEmpty();
    }

    @Test
    void aWorkloadWhoseLabelWentAwayCanStillGetANewImage() {
        String manifest = deployment("in-enforce", 1, "nodeSelector: {disk: ssd}");
        plane.kubectl("label", "node", "general-1", "disk=ssd").succeeded();
        awaitSilence(manifest);
        plane.apply(manifest).succeeded();
        plane.settle();
        plane.kubectl("label", "node", "general-1", "disk-").succeeded();
        Io.await("the warning")
                .untilAsserted(() -> assertThat(plane.apply(newImage(manifest), DRY_RUN)
                                .succeeded()
                                .err())
                        .contains("[selector-key]"));
    }

    @Test
    void strictLetsInTheCureForAStuckStatefulSet() {
        String waived = "annotations: {schedlint.io/ignore: all}";
        plane.apply(Reviews.with(waived, workload("StatefulSet", "in-strict", 2, TYPO)))
                .succeeded();
        plane.settle();
        assertThat(plane.apply(workload("StatefulSet", "in-strict", 2))
                        .succeeded()
                        .err())
                .contains("[rollout-deadlock]");
    }

    @Test
    void scalingUpMayBeDeniedAndScalingDownNever() {
        String waived = "annotations: {schedlint.io/ignore: all}";
        assertThat(plane.apply(Reviews.with(waived, deployment("in-enforce", 12)))
                        .succeeded()
                        .err())
                .isEmpty();
        plane.kubectl("-n", "in-enforce", "annotate", "deployment", "web", "schedlint.io/ignore-")
                .succeeded();
        plane.settle();
        assertDenied(scale(20), "8 of 20 pods");
        assertThat(scale(10).succeeded().err()).contains("8 of 10 pods");
        assertThat(scale(0).succeeded().err()).isEmpty();
    }

    private static Result scale(int replicas) {
        return plane.kubectl("-n", "in-enforce", "scale", "deployment", "web", "--replicas=" + replicas);
    }

    @Test
    void controllersAreNotStoppedFromCreatingPods() {
        plane.apply(Reviews.with(
                        "annotations: {schedlint.io/ignore: selector-value}", deployment("in-strict", 2, TYPO)))
                .succeeded();
        Io.await("the pods").until(() -> plane.list("Pod").size() == 2);
    }

    @Test
    void aNamespacesNewModeTakesEffect() {
        plane.load(Reviews.namespace("changing", "warn"));
        plane.apply(deployment("changing", 1, TYPO), DRY_RUN).succeeded();
        plane.kubectl("label", "--overwrite", "namespace", "changing", "schedlint.io/mode=Enforce")
                .succeeded();
        Io.await("the denial")
                .untilAsserted(() -> assertDenied(plane.apply(deployment("changing", 1, TYPO), DRY_RUN), "never"));
    }

    @Test
    void aDenialLeavesOneEventAndADryRunNone() {
        plane.load(Reviews.namespace("evented", "enforce"));
        Io.await("the mode")
                .until(() -> plane.apply(workload("Job", "evented", 1, TYPO), DRY_RUN)
                                .status()
                        == 1);
        plane.apply(workload("Pod", "evented", 1, TYPO));
        plane.apply(workload("Pod", "evented", 1, TYPO));
        plane.apply(workload("StatefulSet", "evented", 1, TYPO));
        // Events are sent in order, so the last one vouches for those before it.
        Io.await("the Events")
                .untilAsserted(() -> assertThat(
                                plane.get("/api/v1/namespaces/evented/events").path("items"))
                        .map(event -> event.path("reason").asText() + ": "
                                + event.path("message").asText().split(" \\(")[0])
                        .containsExactlyInAnyOrder(
                                "SchedulingDenied: Pod web will never run",
                                "SchedulingDenied: StatefulSet web will never run"));
    }

    @Test
    void aClientWithoutTheApiServersCertificateIsRefused() {
        assertThatThrownBy(() ->
                        server.post(Reviews.create(deployment("in-warn", 1)).json()))
                .hasCauseInstanceOf(IOException.class);
    }
}
