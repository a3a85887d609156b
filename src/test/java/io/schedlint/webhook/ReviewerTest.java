package io.schedlint.webhook;

import static io.schedlint.server.Reviews.TYPO;
import static io.schedlint.server.Reviews.cpu;
import static io.schedlint.server.Reviews.create;
import static io.schedlint.server.Reviews.deployment;
import static io.schedlint.server.Reviews.newImage;
import static io.schedlint.server.Reviews.oneOnEachNode;
import static io.schedlint.server.Reviews.scale;
import static io.schedlint.server.Reviews.update;
import static io.schedlint.server.Reviews.with;
import static io.schedlint.server.Reviews.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.cluster.ClusterView;
import io.schedlint.config.SettingsFile;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.Mode;
import io.schedlint.model.settings.Settings;
import io.schedlint.server.Reviews;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReviewerTest {
    private static final String ENFORCED = "in-enforce";
    private static final String KUBE_SYSTEM = "system:serviceaccount:kube-system:";
    private static final String BROKEN = deployment(ENFORCED, 2, TYPO);
    private static final String GOOD = deployment(ENFORCED, 2);
    private static final String CORDONED = "nodeSelector: {pool: spare}";
    private static final String CLUSTER = Reviews.CLUSTER
            + Reviews.node("spare-1", "spare", "unschedulable: true")
            + Reviews.namespace("shouting", "ENFORCE")
            + Reviews.namespace("misspelt", "enforced")
            + Reviews.namespace("kube-system", "enforce")
            + Reviews.namespace("own", "enforce");
    private static final Settings SETTINGS = new Settings(
            Mode.WARN,
            List.of("kube-system"),
            List.of("break-glass"),
            List.of("on-call"),
            List.of("rollouts"),
            List.of("fleet"),
            List.of(),
            false,
            800,
            90,
            true,
            Settings.DEFAULTS.audit(),
            ClusterSettings.DEFAULTS);

    private enum Seen {
        SILENT,
        WARNED,
        DENIED
    }

    private record View(ClusterView view, State state, Duration age) implements ViewSource {}

    private static Reply review(Reviews review, String stored, ViewSource.State state, Duration budget) {
        ViewSource views = new View(
                SnapshotReader.read(CLUSTER + stored, ClusterSettings.DEFAULTS), state, Duration.ofSeconds(95));
        NodeReviewer nodes = (request, view, time) -> List.of("cordoning " + request.name() + " strands web");
        return new Reviewer(views, SETTINGS.exempting("own"), nodes)
                .review(ReviewRequest.parse(review.bytes()), budget);
    }

    private static Reply review(Reviews review, String stored) {
        return review(review, stored, ViewSource.State.CURRENT, Duration.ofMinutes(1));
    }

    private static Reply review(Reviews review) {
        return review(review, "");
    }

    private static Seen seen(Reply reply) {
        assertThat(reply.failure()).isNull();
        return reply.denial() != null ? Seen.DENIED : reply.warnings().isEmpty() ? Seen.SILENT : Seen.WARNED;
    }

    @ParameterizedTest
    @CsvSource({
        "in-off,     SILENT, SILENT, SILENT",
        "in-audit,   SILENT, SILENT, SILENT",
        "in-warn,    WARNED, WARNED, WARNED",
        "in-enforce, DENIED, WARNED, WARNED",
        "in-strict,  DENIED, DENIED, WARNED",
        "shouting,   DENIED, WARNED, WARNED",
        "unlabelled, WARNED, WARNED, WARNED"
    })
    void theModeDecidesWhatEachVerdictBrings(String namespace, Seen never, Seen waits, Seen unknown) {
        assertThat(Stream.of(TYPO, CORDONED, "schedulerName: volcano", "restartPolicy: Always")
                        .map(rule -> seen(review(create(deployment(namespace, 1, rule))))))
                .containsExactly(never, waits, unknown, Seen.SILENT);
    }

    static Stream<Arguments> creations() {
        String pod = workload("Pod", ENFORCED, 1, TYPO);
        String owner = "ownerReferences: [{kind: Workflow, name: w, controller: %s}]";
        return Stream.of(
                arguments("a bare pod is denied", create(pod), Seen.DENIED),
                arguments("a controlled pod is not judged", create(with(owner.formatted(true), pod)), Seen.SILENT),
                arguments(
                        "an owner that does not control is no excuse",
                        create(with(owner.formatted(false), pod)),
                        Seen.DENIED),
                arguments("a pod that exists is not judged again", update(pod, newImage(pod)), Seen.SILENT),
                arguments(
                        "Kubernetes' controllers are not judged",
                        create(BROKEN).by(KUBE_SYSTEM + "cronjob-controller"),
                        Seen.SILENT),
                arguments(
                        "nor is the controller manager itself",
                        create(BROKEN).by("system:kube-controller-manager"),
                        Seen.SILENT),
                arguments(
                        "nor a controller named in the settings", create(BROKEN).by("rollouts"), Seen.SILENT),
                arguments(
                        "a deploy tool in kube-system is no controller",
                        create(BROKEN).by(KUBE_SYSTEM + "helm-controller"),
                        Seen.DENIED),
                arguments(
                        "a controller's name counts only in kube-system",
                        create(BROKEN).by("system:serviceaccount:shop:job-controller"),
                        Seen.DENIED),
                arguments("an exempt user", create(BROKEN).by("break-glass"), Seen.SILENT),
                arguments("an exempt group", create(BROKEN).by("bob", "staff", "on-call"), Seen.SILENT),
                arguments("kube-system is exempt", create(deployment("kube-system", 1, TYPO)), Seen.SILENT),
                arguments("schedlint's own namespace is exempt", create(deployment("own", 1, TYPO)), Seen.SILENT),
                arguments(
                        "a dry run gets the same answer",
                        create(BROKEN).edit("", request -> request.put("dryRun", true)),
                        Seen.DENIED),
                arguments(
                        "another group's Deployment is not ours",
                        create(BROKEN.replace("apps/v1", "example.com/v1")),
                        Seen.SILENT),
                arguments(
                        "a deletion is not judged",
                        create(BROKEN).edit("", request -> request.put("operation", "DELETE")),
                        Seen.SILENT),
                arguments(
                        "a status is not judged",
                        update(GOOD, BROKEN).edit("", request -> request.put("subResource", "status")),
                        Seen.SILENT),
                arguments("ignoring all waives all", create(ignoring("all")), Seen.SILENT),
                arguments("ignoring the code waives it", create(ignoring("taint, Selector-Value")), Seen.SILENT),
                arguments("ignoring another code waives nothing", create(ignoring("quota-exceeded")), Seen.DENIED));
    }

    private static String ignoring(String codes) {
        return with("annotations: {schedlint.io/ignore: \"" + codes + "\"}", BROKEN);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("creations")
    void whoAndWhatIsJudged(String rule, Reviews review, Seen expected) {
        assertThat(seen(review(review))).isEqualTo(expected);
    }

    static Stream<Arguments> updates() {
        String crowded = deployment(ENFORCED, 4, oneOnEachNode());
        String cronJob = workload("CronJob", ENFORCED, 1, TYPO);
        String job = workload("Job", ENFORCED, 1, TYPO);
        return Stream.of(
                arguments("breaking a good workload is denied", GOOD, BROKEN, Seen.DENIED),
                arguments("repairing a broken one is silent", BROKEN, GOOD, Seen.SILENT),
                arguments("a new label starts nothing", BROKEN, with("labels: {team: a}", BROKEN), Seen.WARNED),
                arguments("a scale-down is admitted", BROKEN, deployment(ENFORCED, 1, TYPO), Seen.WARNED),
                arguments(
                        "a scale-down does not carry a new fault in", GOOD, deployment(ENFORCED, 1, TYPO), Seen.DENIED),
                arguments("a new image inherits the old fault", BROKEN, newImage(BROKEN), Seen.WARNED),
                arguments("a new image inherits a shortfall", crowded, newImage(crowded), Seen.WARNED),
                arguments("a new request that harms nothing inherits it too", BROKEN, cpu("500m", BROKEN), Seen.WARNED),
                arguments("more replicas make it worse", BROKEN, deployment(ENFORCED, 3, TYPO), Seen.DENIED),
                arguments("a second fault makes it worse", BROKEN, cpu("64", BROKEN), Seen.DENIED),
                arguments("a CronJob's image starts nothing", cronJob, newImage(cronJob), Seen.WARNED),
                arguments(
                        "resuming a broken Job asks for its pods",
                        job.replace("{parallelism", "{suspend: true, parallelism"),
                        job,
                        Seen.DENIED),
                arguments(
                        "an object being deleted is let go",
                        GOOD,
                        with("deletionTimestamp: \"2025-01-01T00:00:00Z\"", BROKEN),
                        Seen.SILENT));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("updates")
    void anUpdateIsDeniedOnlyForHarmThatItDoes(String rule, String old, String updated, Seen expected) {
        assertThat(seen(review(update(old, updated), old))).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "within the room, 2, 4, alice, SILENT",
        "past the idle cluster but more pods run, 2, 50, alice, WARNED",
        "past the idle cluster and no more pods run, 8, 50, alice, DENIED",
        "down and still too many, 60, 50, alice, WARNED",
        "to zero, 60, 0, alice, SILENT",
        "by an autoscaler, 2, 50, system:serviceaccount:kube-system:horizontal-pod-autoscaler, WARNED"
    })
    void aScaleIsJudgedOnTheStoredTemplate(String rule, int from, int to, String user, Seen expected) {
        assertThat(seen(review(scale(ENFORCED, "web", from, to).by(user), GOOD)))
                .isEqualTo(expected);
    }

    @Test
    void strictDeniesAScaleThatGetsOnlySomePodsRunning() {
        Reply reply = review(scale("in-strict", "web", 2, 50), deployment("in-strict", 2));

        assertThat(seen(reply)).isEqualTo(Seen.DENIED);
        assertThat(reply.annotations()).doesNotContainKey("spared");
        assertThat(reply.admission().enforceWouldDeny()).isFalse();
    }

    static Stream<Arguments> scalesPastTheCluster() {
        String pool = "{name: more, maxNodes: 1, labels: {more: 'yes'}, allocatable: {cpu: 4, memory: 8Gi, pods: 10}}";
        String old = workload("ReplicaSet", ENFORCED, 2)
                .replace(
                        "{name: web, ",
                        "{name: web-1, ownerReferences: [{kind: Deployment, name: web, controller: true}], ");
        return Stream.of(
                arguments("no pod can run", BROKEN, "", Seen.DENIED),
                arguments("the old template of a stuck rollout gets its share", BROKEN + old, "", Seen.WARNED),
                arguments(
                        "the nodes are full",
                        cpu("4", deployment(ENFORCED, 2, "nodeSelector: {pool: general}")),
                        "",
                        Seen.DENIED),
                arguments("a pool adds a node", cpu("4", GOOD), "nodePools: [" + pool + "]", Seen.WARNED));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scalesPastTheCluster")
    void aScaleIsAdmittedIfOneMorePodRuns(String rule, String stored, String settings, Seen expected) {
        ClusterView view = SnapshotReader.read(
                CLUSTER + stored, SettingsFile.parse(settings, "settings").cluster());
        Reply reply = new Reviewer(ViewSource.fixed(view), SETTINGS, null)
                .review(ReviewRequest.parse(scale(ENFORCED, "web", 2, 50).bytes()), Duration.ofMinutes(1));

        assertThat(seen(reply)).isEqualTo(expected);
        assertThat(reply.annotations().get("spared")).isEqualTo(expected == Seen.WARNED ? "more-pods" : null);
    }

    @ParameterizedTest
    @CsvSource({
        "kustomize-controller, true, WARNED",
        "helm-controller, true, WARNED",
        "argocd-controller, true, WARNED",
        "fleet, true, WARNED",
        "kustomize-controller, false, DENIED",
        "kubectl, true, DENIED"
    })
    void aReconcilersDryRunIsNeverDenied(String manager, boolean dryRun, Seen expected) {
        for (String namespace : List.of(ENFORCED, "in-strict")) {
            Reviews review = create(deployment(namespace, 2, TYPO))
                    .edit(
                            "",
                            request -> request.put("dryRun", dryRun)
                                    .putObject("options")
                                    .put("fieldManager", manager));

            assertThat(seen(review(review))).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "system:serviceaccount:kueue-system:kueue-controller-manager, WARNED",
        "system:serviceaccount:batch:platform-kueue-controller-manager, WARNED",
        "system:serviceaccount:kueue-system:deployer, DENIED",
        "kueue-controller-manager, DENIED"
    })
    void kueueMayStartAJobThatItHasAdmitted(String user, Seen expected) {
        String job = workload("Job", ENFORCED, 1, TYPO);
        String suspended = job.replace("{parallelism", "{suspend: true, parallelism");

        assertThat(seen(review(update(suspended, job).by(user), suspended))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"kueue.x-k8s.io/queue-name, WARNED", "team, DENIED"})
    void soMayTheOperatorOfAQueuedResource(String label, Seen expected) {
        String set = """
                ---
                {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, metadata: {name: train, namespace: in-enforce, labels: {%s: a}},
                 spec: {replicatedJobs: [{name: all, template: {spec: {template: {spec: {containers: [{name: app}]}}}}}]}}
                """.formatted(label);
        String job = with(
                "ownerReferences: [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: train, controller: true}]",
                workload("Job", ENFORCED, 1, TYPO));

        assertThat(seen(review(create(job).by("jobset"), set))).isEqualTo(expected);
    }

    @Test
    void aScaleOfAWorkloadThatIsNotInTheViewIsUnknown() {
        Reply reply = review(scale(ENFORCED, "web", 1, 50));
        assertThat(seen(reply)).isEqualTo(Seen.WARNED);
        assertThat(reply.annotations()).containsEntry("verdict", "unknown");
    }

    @ParameterizedTest
    @CsvSource({"SYNCING, still reading the cluster", "STALE, not heard from the API server for 95 s"})
    void aViewThatCannotBeTrustedDeniesNothing(ViewSource.State state, String words) {
        Reply reply = review(create(deployment("in-strict", 1, TYPO)), "", state, Duration.ofMinutes(1));
        assertThat(reply.denial()).isNull();
        assertThat(reply.annotations()).containsEntry("verdict", "unknown");
        assertThat(reply.warnings()).last().asString().contains(words).endsWith("[view-incomplete]");
        assertThat(reply.wasStoppedBeforeItsVerdict()).isFalse();
    }

    @Test
    void aReviewWithNoTimeLeftIsUnknown() {
        Reply reply = review(create(BROKEN), "", ViewSource.State.CURRENT, Duration.ofMillis(-1));
        assertThat(reply.denial()).isNull();
        assertThat(reply.annotations())
                .containsEntry("verdict", "unknown")
                .containsEntry("findings", "time-budget")
                .containsEntry("cut-short", "true");
        assertThat(reply.wasStoppedBeforeItsVerdict()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "restartPolicy: Always, 40, false",
        "restartPolicy: Always, 80, true",
        "nodeSelector: {pool: genral}, 40, false",
        "schedulerName: volcano, 10, false",
        "schedulerName: volcano, 25, true"
    })
    @Test
    void aReplyThatHadTimeIsNotMarkedAsCutShort() {
        assertThat(review(create(deployment(ENFORCED, 1, "nodeSelector: {pool: genral}")))
                        .annotations())
                .containsEntry("verdict", "never")
                .doesNotContainKey("cut-short");
    }

    @Test
    void aLabelThatIsNoModeIsNamedAndTheDefaultApplies() {
        assertThat(review(create(deployment("misspelt", 1))).warnings())
                .containsExactly(
                        "the namespace's label schedlint.io/mode=enforced is not a valid mode, so warn applies;"
                                + " use off, audit, warn, enforce or strict");
    }

    @Test
    void theSuggestedAnnotationKeepsWhatIsWaivedAlready() {
        String both = cpu("99", ignoring("selector-value"));

        assertThat(review(create(both)).denial()).endsWith("schedlint.io/ignore: selector-value,request-too-large)");
    }

    @Test
    void aDenialTellsWhatTheWarningsWould() {
        List<String> warnings = review(create(deployment("in-warn", 2, TYPO))).warnings();
        assertThat(review(create(BROKEN)).denial())
                .startsWith(String.join("\n  ", warnings))
                .endsWith("give its manifest the annotation schedlint.io/ignore: selector-value)");
    }

    @Test
    void auditRecordsWhatEnforceWouldDeny() {
        Reply reply = review(create(deployment("in-audit", 2, TYPO)));
        assertThat(reply.annotations())
                .isEqualTo(Map.of(
                        "mode",
                        "audit",
                        "verdict",
                        "never",
                        "decision",
                        "allowed",
                        "pods",
                        "0/2",
                        "findings",
                        "selector-value"));
        assertThat(reply.admission().enforceWouldDeny()).isTrue();
    }

    @Test
    void offRecordsNothing() {
        Reply reply = review(create(deployment("in-off", 2, TYPO)));
        assertThat(reply.annotations()).isEmpty();
        assertThat(reply.admission()).isNull();
    }

    @Test
    void aWaiverIsRecorded() {
        assertThat(review(create(ignoring("all"))).annotations())
                .containsEntry("verdict", "never")
                .containsEntry("ignored", "selector-value");
    }

    @Test
    void anObjectThatCannotBeReadIsAdmittedWithTheReason() {
        Reply reply = review(create(BROKEN).edit("/object", object -> object.remove("spec")));
        assertThat(reply.denial()).isNull();
        assertThat(reply.warnings())
                .singleElement()
                .asString()
                .startsWith("schedlint admitted this object without checking it: spec");
    }

    @Test
    void aNodesReviewGoesToTheGuard() {
        String node = Reviews.node("general-1", "general", "");
        assertThat(review(update(node, node)).warnings()).containsExactly("cordoning general-1 strands web");
        assertThat(review(update(node, node).by("system:node:general-1")).warnings())
                .isEmpty();
    }

    @Test
    void podSecurityIsRecordedAndLeftToTheApiServersOwnWarning() {
        String locked =
                "---\n{apiVersion: v1, kind: Namespace, metadata: {name: locked, labels: {schedlint.io/mode: strict, pod-security.kubernetes.io/enforce: restricted}}}\n";

        Reply reply = review(Reviews.create(deployment("locked", 1)), locked);

        assertThat(reply.denial()).isNull();
        assertThat(reply.warnings()).isEmpty();
        assertThat(reply.annotations()).containsEntry("verdict", "waits").containsEntry("findings", "pod-security");
    }
}
