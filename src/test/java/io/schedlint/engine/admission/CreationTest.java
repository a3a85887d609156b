package io.schedlint.engine.admission;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.spread;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Mode;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Scenario;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Pods that the API server does not create, or that a kubelet does not start. */
class CreationTest {
    private static final String GKE = "a cloud.google.com/gke-nodepool=main";
    private static final String CRITICAL = "priorityClassName: system-cluster-critical";
    private static final String MIXED = "a kubernetes.io/os=linux; w kubernetes.io/os=windows";
    private static final String SMALL = "requests: {cpu: 100m}";

    private static Scenario accounts(String... names) {
        Scenario scenario = nodes("a");
        Stream.of(names).forEach(name -> scenario.with("v1", "ServiceAccount", name, ""));
        return scenario;
    }

    private static Scenario namespace(String nodes, String metadata) {
        return nodes(nodes).with("v1", "Namespace", "shop", "metadata: {" + metadata + "}");
    }

    private static Scenario defaults(String item) {
        return nodes("a").limitRange("usual", "type: Container, " + item);
    }

    private static ObjectNode named(int length) {
        ObjectNode set = workload("StatefulSet", "", "");
        set.withObject("/metadata").put("name", "w".repeat(length));
        return set;
    }

    private static ObjectNode queued(ObjectNode workload, String metadata) {
        workload.withObject(metadata + "/labels").put("kueue.x-k8s.io/queue-name", "ci");
        return workload;
    }

    static Stream<Arguments> cases() {
        String tolerating =
                "annotations: {scheduler.alpha.kubernetes.io/defaultTolerations: '[{\"key\":\"team\",\"operator\":\"Exists\"}]'}";
        return Stream.of(
                arguments(
                        "an account that is missing",
                        accounts("default"),
                        deployment(1, "serviceAccountName: web"),
                        "waits 0/1 service-account"),
                arguments(
                        "by the older field too",
                        accounts("default"),
                        deployment(1, "serviceAccount: web"),
                        "waits 0/1 service-account"),
                arguments(
                        "an account that exists",
                        accounts("web"),
                        deployment(1, "serviceAccountName: web"),
                        "schedulable 1/1"),
                arguments(
                        "every namespace gets a default",
                        accounts("web"),
                        deployment(1, "serviceAccountName: default"),
                        "schedulable 1/1"),
                arguments(
                        "a file without accounts has left them out",
                        accounts(),
                        deployment(1, "serviceAccountName: web"),
                        "schedulable 1/1"),
                arguments(
                        "Pod Security may have exemptions",
                        namespace("a", "labels: {pod-security.kubernetes.io/enforce: restricted}"),
                        deployment(1, ""),
                        "waits 0/1 pod-security"),
                arguments(
                        "a level that only warns refuses nothing",
                        namespace("a", "labels: {pod-security.kubernetes.io/warn: restricted}"),
                        deployment(1, ""),
                        "schedulable 1/1"),
                arguments(
                        "GKE wants a quota for a critical class",
                        nodes(GKE),
                        deployment(1, CRITICAL),
                        "waits 0/1 critical-priority"),
                arguments(
                        "and is content with one",
                        nodes(GKE)
                                .quota(
                                        "hard: {pods: 9}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [system-cluster-critical]}]}"),
                        deployment(1, CRITICAL),
                        "schedulable 1/1"),
                arguments("other clusters want none", nodes("a"), deployment(1, CRITICAL), "schedulable 1/1"),
                arguments(
                        "a rollout needs another ReplicaSet",
                        nodes("a").quota("hard: {count/replicasets.apps: 1}").running(deployment(1, ""), "a"),
                        deployment(1, SMALL),
                        "waits 0/1 quota-exceeded"),
                arguments(
                        "a scale needs none",
                        nodes("a").quota("hard: {count/replicasets.apps: 1}").running(deployment(1, ""), "a"),
                        deployment(2, ""),
                        "schedulable 2/2"),
                arguments(
                        "a CronJob needs a Job",
                        nodes("a").quota("hard: {count/jobs.batch: 0}"),
                        workload("CronJob", "", ""),
                        "never 0/1 quota-exceeded"),
                arguments(
                        "a new workload counts itself",
                        nodes("a").quota("hard: {count/statefulsets.apps: 0}"),
                        workload("StatefulSet", "", ""),
                        "never 0/1 quota-exceeded"),
                arguments(
                        "a quota with a scope counts only pods",
                        nodes("a").quota("hard: {count/jobs.batch: 0}, scopes: [BestEffort]"),
                        workload("CronJob", "", ""),
                        "schedulable 1/1"),
                arguments(
                        "a file's pod may not state its priority",
                        nodes("a"),
                        workload("Pod", "", "priority: 1000"),
                        "never 0/1 priority-class"),
                arguments(
                        "an exported pod states the right one",
                        nodes("a"),
                        workload("Pod", "", "priority: 0"),
                        "schedulable 1/1"),
                arguments(
                        "overhead needs its class",
                        nodes("a"),
                        deployment(1, "overhead: {cpu: 100m}"),
                        "never 0/1 invalid-pod"),
                arguments(
                        "a key in selector and matchLabelKeys",
                        nodes("a zone=a"),
                        deployment(1, spread(Labels.ZONE, "matchLabelKeys: [app]")),
                        "never 0/1 invalid-pod"),
                arguments(
                        "a default limit above the pod's",
                        defaults("default: {cpu: 2}, defaultRequest: {cpu: 100m}"),
                        deployment(1, "resources: {limits: {cpu: 1}}"),
                        "never 0/1 invalid-pod"),
                arguments(
                        "a default request above the pod's",
                        defaults("defaultRequest: {cpu: 1}"),
                        deployment(1, "resources: {requests: {cpu: 500m}}"),
                        "never 0/1 invalid-pod"),
                arguments(
                        "defaults within the pod's",
                        defaults("default: {cpu: 2}, defaultRequest: {cpu: 1}"),
                        deployment(1, "resources: {limits: {cpu: 2}}"),
                        "schedulable 1/1"),
                arguments("52 characters leave room for any hash", nodes("a"), named(52), "schedulable 1/1"),
                arguments("53 leave room for a short one", nodes("a"), named(53), "unknown 0/1 invalid-pod"),
                arguments("61 leave room for the shortest", nodes("a"), named(61), "unknown 0/1 invalid-pod"),
                arguments("62 leave room for none", nodes("a"), named(62), "never 0/1 invalid-pod"),
                arguments(
                        "a namespace's tolerations need their plugin",
                        namespace("a team:NoSchedule", tolerating),
                        deployment(1, ""),
                        "unknown 0/1 taint pod-altered"),
                arguments(
                        "OpenShift has it",
                        namespace("a team:NoSchedule node.openshift.io/os_id=rhcos", tolerating),
                        deployment(1, ""),
                        "schedulable 1/1"),
                arguments(
                        "an untainted Windows node",
                        nodes(MIXED),
                        deployment(1, ""),
                        "schedulable 1/1 operating-system"),
                arguments(
                        "a tainted one", nodes(MIXED + " os=windows:NoSchedule"), deployment(1, ""), "schedulable 1/1"),
                arguments(
                        "a pod that selects its system",
                        nodes(MIXED),
                        deployment(1, "nodeSelector: {kubernetes.io/os: linux}"),
                        "schedulable 1/1"),
                arguments(
                        "spec.os against some nodes",
                        nodes(MIXED),
                        deployment(1, "os: {name: linux}"),
                        "unknown 0/1 operating-system"),
                arguments(
                        "spec.os against all",
                        nodes("a kubernetes.io/os=linux"),
                        deployment(1, "os: {name: windows}"),
                        "never 0/1 operating-system"),
                arguments(
                        "Kueue holds a Job",
                        nodes("a"),
                        queued(workload("Job", "", "requests: {cpu: 64}"), "/metadata"),
                        "unknown 0/1 queued"),
                arguments(
                        "also one that is written as suspended",
                        nodes("a"),
                        queued(workload("Job", "suspend: true", ""), "/metadata"),
                        "unknown 0/0 queued"),
                arguments(
                        "and a CronJob's",
                        nodes("a"),
                        queued(workload("CronJob", "", ""), "/spec/jobTemplate/metadata"),
                        "unknown 0/1 queued"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void judges(String rule, Scenario cluster, ObjectNode workload, String outcome) {
        assertThat(cluster.outcome(workload)).isEqualTo(outcome);
    }

    static Stream<Arguments> fixes() {
        String full = "requests: {cpu: 3900m}";
        ObjectNode daemon = workload("DaemonSet", "", "requests: {cpu: 300m}");
        return Stream.of(
                arguments(
                        accounts("deployer"),
                        deployment(1, "serviceAccountName: depolyer"),
                        "use the ServiceAccount deployer instead of depolyer"),
                arguments(
                        namespace("a", "labels: {pod-security.kubernetes.io/enforce: restricted}"),
                        deployment(1, ""),
                        "add the securityContext that the level restricted requires"),
                arguments(nodes(MIXED), deployment(1, "os: {name: linux}"), "select kubernetes.io/os=linux"),
                arguments(
                        nodes("a; f eks.amazonaws.com/compute-type=fargate pods:1")
                                .pod("api", "f", "", ""),
                        daemon,
                        "require the node affinity eks.amazonaws.com/compute-type NotIn fargate"),
                arguments(
                        nodes("a")
                                .pod("api", "a", "", full)
                                .with("scheduling.k8s.io/v1", "PriorityClass", "agents", "value: 10")
                                .with("scheduling.k8s.io/v1", "PriorityClass", "top", "value: 99"),
                        daemon,
                        "set priorityClassName to agents"),
                arguments(
                        nodes("a pods:1").pod("api", "a", "", ""),
                        daemon,
                        "set priorityClassName to system-node-critical"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("fixes")
    void theFirstFixIsWhatPeopleDo(Scenario cluster, ObjectNode workload, String fix) {
        assertThat(cluster.judge(workload).fixes().get(0).description()).startsWith(fix);
    }

    @Test
    void evenStrictOnlyWarnsOfWhatMayBeMoot() {
        assertThat(Mode.STRICT.denies(accounts("default").judge(deployment(1, "serviceAccountName: web"))))
                .isFalse();
        assertThat(Mode.STRICT.denies(nodes("a cordoned").judge(deployment(1, ""))))
                .isTrue();
        assertThat(Mode.ENFORCE.denies(
                        accounts("default").judge(deployment(1, "serviceAccountName: web, requests: {cpu: 9}"))))
                .isTrue();
    }

    @Test
    void aReleasesOwnAccountCountsAndSaysNothingOfOthers() {
        ObjectNode account = Scenario.map("apiVersion: v1, kind: ServiceAccount, metadata: {name: web}");
        assertThat(accounts("default").judgeRelease(deployment(1, "serviceAccountName: web"), account))
                .map(Scenario::summary)
                .containsExactly("schedulable 1/1");
        assertThat(accounts().judgeRelease(deployment(1, "serviceAccountName: other"), account))
                .map(Scenario::summary)
                .containsExactly("schedulable 1/1");
    }

    @Test
    void aReleasesWorkloadsShareACount() {
        ObjectNode second = deployment(1, "");
        second.withObject("/metadata").put("name", "api");
        assertThat(nodes("a").quota("hard: {count/deployments.apps: 1}").judgeRelease(deployment(1, ""), second))
                .map(Scenario::summary)
                .containsExactly("schedulable 1/1", "waits 0/1 quota-exceeded");
    }

    @Test
    void aWorkloadThatWasSavedWithoutItsSecuritySettingsIsNotHeldToThem() {
        for (boolean showsSecurity : List.of(true, false)) {
            ClusterView view = namespace("a", "labels: {pod-security.kubernetes.io/enforce: restricted}")
                    .with(deployment(1, "").put("templateDigest", "d").put("showsSecurity", showsSecurity))
                    .view();
            Workload stored = view.workload(new ObjectKey(Kind.DEPLOYMENT, "shop", "web"));

            assertThat(new Engine(view, Submission.restart(stored), Deadline.none())
                            .assess()
                            .verdict())
                    .isEqualTo(showsSecurity ? Verdict.WAITS : Verdict.SCHEDULABLE);
        }
    }
}
