package io.schedlint.audit;

import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.ownedBy;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.running;
import static io.schedlint.audit.Manifests.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Moment;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Settings;
import io.schedlint.workloads.Fault;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** In every case the engine finds room for the pods. */
class SymptomsTest {
    private static final Instant CREATED = Instant.parse("2025-01-01T00:00:00Z");
    private static final String NODES = node("n1", "4", "", "") + node("n2", "4", "", "");
    private static final String STARTED = "startTime: '2025-01-01T00:00:00Z'";
    private static final String DB_0 = ownedBy("StatefulSet/db", pod("shop/db-0", "db", "n1", "1", ""));
    private static final String DB = stored("StatefulSet", "db", "replicas: 2", "observedGeneration: 1, replicas: 1");
    private static final String PULLING = "containerStatuses: [{name: main, state: {waiting: {reason: ErrImagePull}}}]";

    private static String stored(String kind, String name, String spec, String status) {
        return workload(kind, "shop/" + name, spec, "1", "")
                        .replaceFirst("namespace: shop", "$0, creationTimestamp: '" + CREATED + "'")
                + "status: {" + status + "}\n";
    }

    private static String starting(String objects, String statuses) {
        return objects.replace("phase: Running", "phase: Pending, " + statuses);
    }

    private static String terminating(String pod) {
        return pod.replaceFirst("creationTimestamp", "deletionTimestamp: '2025-01-01T00:00:01Z', $0");
    }

    private static String surging(String status) {
        String agent = stored(
                        "DaemonSet",
                        "agent",
                        "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}",
                        status)
                .replaceFirst("namespace: shop", "$0, annotations: {deprecated.daemonset.template.generation: '2'}");
        return agent
                + ownedBy("DaemonSet/agent", pod("shop/agent-a", "agent, pod-template-generation: '1'", "n1", "1", ""))
                + ownedBy("DaemonSet/agent", pod("shop/agent-b", "agent, pod-template-generation: '1'", "n2", "1", ""));
    }

    /** The rule, the objects, the row's state or none after five seconds, and its state and words after two minutes. */
    static Stream<Arguments> cases() {
        return Stream.of(
                arguments(
                        "a Job without its pod",
                        stored("Job", "once", "", STARTED),
                        "not-created",
                        "not-created fewer pods"),
                arguments(
                        "a Job whose pod is newer than our list",
                        stored("Job", "once", "", STARTED + ", active: 1"),
                        "",
                        ""),
                arguments(
                        "a work queue that winds down",
                        stored("Job", "once", "parallelism: 3", STARTED + ", succeeded: 1"),
                        "",
                        ""),
                arguments("a suspended Job", stored("Job", "once", "suspend: true", STARTED), "", ""),
                arguments(
                        "a Job that nothing has started",
                        stored("Job", "once", "", ""),
                        "",
                        "not-created no controller"),
                arguments("a CronJob between runs", stored("CronJob", "nightly", "", ""), "", ""),
                arguments(
                        "a CronJob whose Job has no pod",
                        stored("CronJob", "nightly", "", "")
                                + ownedBy("CronJob/nightly", stored("Job", "nightly-1", "", STARTED)),
                        "not-created",
                        "not-created fewer pods"),
                arguments(
                        "a DaemonSet without its pods",
                        stored("DaemonSet", "agent", "", "desiredNumberScheduled: 2, currentNumberScheduled: 0"),
                        "not-created",
                        "not-created fewer pods"),
                arguments(
                        "a DaemonSet whose controller wants none",
                        stored("DaemonSet", "agent", "", "desiredNumberScheduled: 0, currentNumberScheduled: 0"),
                        "",
                        ""),
                arguments(
                        "a surge that makes no pod",
                        surging("desiredNumberScheduled: 2, currentNumberScheduled: 2"),
                        "rollout-stuck",
                        "rollout-stuck no pod from the new template"),
                arguments(
                        "a surge that was undone",
                        surging("desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 2"),
                        "",
                        ""),
                arguments("a StatefulSet that stops short", DB + DB_0, "not-created", "not-created fewer pods"),
                arguments(
                        "one that waits for its first pod",
                        DB
                                + DB_0.replace(
                                        "phase: Running",
                                        "phase: Running, conditions: [{type: Ready, status: 'False'}]"),
                        "",
                        "not-created in order"),
                arguments(
                        "one that is replacing a pod",
                        stored("StatefulSet", "db", "replicas: 1", "replicas: 1") + terminating(DB_0),
                        "",
                        ""),
                arguments(
                        "one whose pod cannot leave a lost node",
                        node("lost", "4", "", "taints: [{key: node.kubernetes.io/unreachable, effect: NoExecute}]")
                                + stored("StatefulSet", "db", "replicas: 1", "replicas: 1")
                                + terminating(DB_0.replace("'n1'", "'lost'")),
                        "not-created",
                        "not-created an unreachable node"),
                arguments(
                        "a rollout that is refused beside all its old pods",
                        running("shop/web", "1", "", "n1")
                                + stored(
                                        "Deployment",
                                        "web",
                                        "replicas: 1",
                                        "conditions: [{type: ReplicaFailure, status: 'True', reason: FailedCreate, message: denied}]"),
                        "rollout-stuck",
                        "rollout-stuck refuses"),
                arguments("a pod that is not tried", running("shop/web", "1", "", ""), "", "pending has not reported"),
                arguments(
                        "a pod that preempts",
                        pod("shop/big", "big", "", "1", "")
                                .replace("phase: Pending", "phase: Pending, nominatedNodeName: n1"),
                        "",
                        "pending preempts"),
                arguments(
                        "a bound pod that does not start",
                        starting(running("shop/web", "1", "", "n1"), PULLING),
                        "",
                        "pending not started"),
                arguments(
                        "a bare one",
                        starting(pod("shop/tool", "tool", "n1", "1", ""), PULLING),
                        "",
                        "pending not started"),
                arguments(
                        "one whose init container is at work",
                        starting(
                                running("shop/web", "1", "", "n1"),
                                "initContainerStatuses: [{name: init, state: {running: {}}}], "
                                        + PULLING.replace("ErrImagePull", "PodInitializing")),
                        "",
                        ""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void cases(String rule, String objects, String stateAtOnce, String later) {
        assertThat(faults(objects, 5).stream()
                        .map(fault -> fault.state().title())
                        .collect(Collectors.joining()))
                .as(rule)
                .isEqualTo(stateAtOnce);
        List<Fault> faults = faults(objects, 120);
        assertThat(faults).hasSize(later.isEmpty() ? 0 : 1).allSatisfy(fault -> {
            assertThat(fault.verdict()).isEqualTo(Verdict.UNKNOWN);
            assertThat(fault.state().title()).isEqualTo(later.split(" ", 2)[0]);
            assertThat(fault.mainFinding().message()).contains(later.split(" ", 2)[1]);
        });
    }

    @Test
    void aFileWithoutATimeCannotShowThatAPodIsYoung() {
        assertThat(Manifests.rows(
                        Manifests.audit(NODES, running("shop/web", "1", "", "")).faults()))
                .containsExactly("Deployment shop/web pending unknown 0/1");
    }

    private static List<Fault> faults(String objects, int age) {
        Instant now = CREATED.plusSeconds(age);
        ClusterView view =
                Manifests.view(NODES, objects).edit().at(Moment.at(now)).build();
        return Audit.of(view, Settings.DEFAULTS, null, now).faults();
    }
}
