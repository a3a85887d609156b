package io.schedlint.engine.admission;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.testing.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which fields are immutable is tested against the API server, in {@link UpdateValidationIT}. These are the verdicts and the steps. */
class UpdateValidationTest {
    private static final String CLAIM =
            "volumeClaimTemplates: [{metadata: {name: data%s}, spec: {resources: {requests: {storage: %s}}}}]";

    private static Scenario withStorage() {
        return nodes("a")
                .with(
                        "storage.k8s.io/v1",
                        "StorageClass",
                        "disk",
                        "provisioner: example.com/disk, volumeBindingMode: WaitForFirstConsumer, metadata: {annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}");
    }

    private static ObjectNode selecting(ObjectNode workload, String key, String value) {
        workload.withObject("/spec/selector/matchLabels").put(key, value);
        workload.withObject("/spec/template/metadata/labels").put(key, value);
        return workload;
    }

    private static ObjectNode annotated(ObjectNode workload, String key, String value) {
        workload.withObject("/metadata/annotations").put(key, value);
        return workload;
    }

    @Test
    void aChangedSelectorCanBeKeptOrTheDeploymentReplaced() {
        Judgement judgement = nodes("a")
                .running(selecting(deployment(1, "requests: {cpu: 1}"), "chart", "v1"), "a")
                .judge(selecting(deployment(1, "requests: {cpu: 1}"), "chart", "v2"));

        assertThat(Scenario.summary(judgement)).isEqualTo("never 0/1 immutable-field");
        assertThat(judgement.findings().get(0).message()).endsWith("matchLabels.chart changes from v1 to v2");
        assertThat(judgement.fixes())
                .extracting(Fix::description)
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("keep spec.selector as it is in the cluster"),
                        second -> assertThat(second)
                                .startsWith("run kubectl delete deployment web -n shop and apply again"));
        assertThat(judgement.fixes().get(0).patch())
                .extracting(PatchOperation::path)
                .containsExactly("/spec/selector/matchLabels/chart", "/spec/template/metadata/labels/chart");
    }

    @Test
    void anUpdateThatWantsNoPodIsRefusedToo() {
        assertThat(nodes("a").running(deployment(1, ""), "a").outcome(selecting(deployment(0, ""), "chart", "v2")))
                .isEqualTo("never 0/0 immutable-field");
    }

    @Test
    void aLargerClaimTemplateNeedsTheClaimsExpandedAndTheSetOrphaned() {
        Judgement judgement = withStorage()
                .running(workload("StatefulSet", CLAIM.formatted("", "1Gi"), ""), "a")
                .judge(workload("StatefulSet", CLAIM.formatted("", "2Gi"), ""));

        assertThat(judgement.fixes())
                .singleElement()
                .extracting(Fix::description)
                .asString()
                .containsSubsequence(
                        "expand each PersistentVolumeClaim data-web-N to 2Gi",
                        "kubectl delete statefulset web -n shop --cascade=orphan",
                        "apply again");
    }

    @Test
    void theStepsWarnOfClaimsThatGoWithTheirStatefulSet() {
        String spec = "persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}, " + CLAIM.formatted("", "1Gi");
        Judgement judgement = withStorage()
                .running(workload("StatefulSet", spec, ""), "a")
                .judge(selecting(workload("StatefulSet", spec, ""), "chart", "v2"));

        assertThat(judgement.findings().get(0).hint())
                .contains("whenDeleted to Retain")
                .doesNotContain("orphan");
    }

    @Test
    void aFixToAStoredJobIncludesItsDeletionAndKeepsItsPatch() {
        ObjectNode job = workload("Job", "", "nodeSelector: {disk: sdd}");

        Fix fix = nodes("a disk=ssd").with(job).judge(job).fixes().get(0);

        assertThat(fix.description()).containsSubsequence("disk=ssd", "kubectl delete job web");
        assertThat(fix.patch()).isNotEmpty();
    }

    @ParameterizedTest(name = "{0}={1}")
    @CsvSource(delimiter = '|', textBlock = """
            helm.sh/hook | post-upgrade | SCHEDULABLE
            argocd.argoproj.io/sync-options | Replace=true,Force=true | SCHEDULABLE
            argocd.argoproj.io/sync-options | Replace=true | NEVER
            kustomize.toolkit.fluxcd.io/force | enabled | SCHEDULABLE
            kustomize.toolkit.fluxcd.io/force | disabled | NEVER
            kapp.k14s.io/update-strategy | fallback-on-replace | SCHEDULABLE
            schedlint.io/ignore | immutable-field | SCHEDULABLE
            """)
    void aToolThatReplacesTheObjectIsNotRefused(String key, String value, Verdict verdict) {
        assertThat(nodes("a")
                        .with(workload("Job", "", ""))
                        .judge(annotated(workload("Job", "", "image: 'app:2'"), key, value))
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void aJobThatExpiresOnlyDelaysItsSuccessor() {
        assertThat(nodes("a")
                        .with(workload("Job", "ttlSecondsAfterFinished: 60", ""))
                        .outcome(workload("Job", "", "image: 'app:2'")))
                .isEqualTo("waits 0/1 immutable-field");
    }

    @Test
    void whatAWebhookMayHaveAddedToAJobProvesNothing() {
        String spec = "containers: [{name: main, image: app, env: [%s]}]";
        Scenario cluster = nodes("a").with(workload("Job", "", spec.formatted("{name: A}, {name: B}")));
        ObjectNode job = workload("Job", "", spec.formatted("{name: A}"));

        assertThat(cluster.outcome(job)).isEqualTo("never 0/1 immutable-field");
        assertThat(cluster.with("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "injector", "")
                        .outcome(job))
                .isEqualTo("unknown 0/1 immutable-field");
    }

    @Test
    void aFieldThatAChartDropsIsProbablyRemoved() {
        ObjectNode stored = workload("StatefulSet", "podManagementPolicy: Parallel", "");
        ObjectNode next = workload("StatefulSet", "", "");

        assertThat(nodes("a").running(stored, "a").outcome(next)).isEqualTo("schedulable 1/1");
        assertThat(nodes("a")
                        .running(annotated(stored, "meta.helm.sh/release-name", "shop"), "a")
                        .outcome(next))
                .isEqualTo("unknown 0/1 immutable-field");
    }

    @Test
    void aNullLabelMayBeStoredAsAnEmptyOne() {
        ObjectNode stored = workload("StatefulSet", CLAIM.formatted(", labels: {a: ''}", "1Gi"), "");

        assertThat(withStorage()
                        .with(stored)
                        .outcome(workload("StatefulSet", CLAIM.formatted(", labels: {a: null}", "1Gi"), "")))
                .isEqualTo("schedulable 1/1");
    }

    @Test
    void whatAnEarlierSnapshotDidNotKeepIsNotAChange() {
        ObjectNode saved =
                workload("StatefulSet", CLAIM.formatted("", "1Gi"), "").put("templateDigest", "d");
        String next = "serviceName: web, " + CLAIM;

        assertThat(withStorage()
                        .with(saved)
                        .outcome(workload("StatefulSet", next.formatted(", labels: {a: b}", "1Gi"), "")))
                .isEqualTo("schedulable 1/1");
        assertThat(withStorage().with(saved).outcome(workload("StatefulSet", next.formatted("", "2Gi"), "")))
                .isEqualTo("never 0/1 immutable-field");
        assertThat(nodes("a")
                        .with(workload("Job", "", "").put("templateDigest", "d"))
                        .outcome(workload("Job", "", "image: 'app:2'")))
                .isEqualTo("schedulable 1/1");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            unchanged | 1.34 | requests: {cpu: 1000m} | schedulable 1/1
            the resources are left out | 1.34 | '' | schedulable 1/1
            fits beside the other pod, on its cordoned node | 1.34 | requests: {cpu: 2} | schedulable 1/1 pod-resize
            room on another node is no help | 1.34 | requests: {cpu: 3} | waits 0/1 pod-resize no-room
            a larger node is no help | 1.34 | requests: {cpu: 5} | never 0/1 request-too-large pod-resize
            the QoS class would change | 1.34 | requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi} | never 0/1 immutable-field
            the version cannot resize | 1.32 | requests: {cpu: 2} | never 0/1 immutable-field
            """)
    void aResizeIsJudgedAgainstThePodsOwnNode(String name, String version, String resources, String outcome) {
        Scenario cluster = nodes("a cordoned node.kubernetes.io/unschedulable:NoSchedule; b cpu:16")
                .settings("kubernetesVersion: '" + version + "'")
                .pod("web", "a", "", "requests: {cpu: 1}")
                .pod("db", "a", "", "requests: {cpu: 2}");

        assertThat(cluster.outcome(workload("Pod", "", resources))).isEqualTo(outcome);
    }

    @Test
    void aResizeThatDoesNotFitCanMoveThePod() {
        Judgement judgement = nodes("a; b cpu:16")
                .pod("web", "a", "", "requests: {cpu: 1}")
                .judge(workload("Pod", "", "requests: {cpu: 5}"));

        assertThat(judgement.fixes())
                .extracting(Fix::description)
                .anyMatch(fix -> fix.startsWith("run kubectl delete pod web -n shop and apply again"));
    }
}
