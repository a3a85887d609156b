package io.schedlint.advice;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.Scenario;
import io.schedlint.webhook.AdmissionWarnings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Among the changes that would work, the advice must be the one that the author meant, and must be given once. */
class IntendedFixTest {
    private static final String TAINTED = "a role=apps:NoSchedule; b role=apps:NoSchedule; c role=system:NoSchedule";
    private static final String SYSTEM = "tolerations: [{key: role, value: system}]";
    private static final String AS_THE_RELEASE =
            "tolerate role=system:NoSchedule, as other workloads in these manifests do";

    private static List<String> fixes(Judgement judgement) {
        return judgement.fixes().stream().map(Fix::description).toList();
    }

    @ParameterizedTest
    @CsvSource({"x86_64, amd64", "X64, amd64", "aarch64, arm64"})
    void anotherNameOfAnArchitectureIsCorrected(String written, String meant) {
        Judgement judgement = nodes("a kubernetes.io/arch=amd64; b kubernetes.io/arch=arm64")
                .judge(deployment(1, "nodeSelector: {kubernetes.io/arch: " + written + "}"));

        assertThat(fixes(judgement))
                .containsExactly(
                        "select kubernetes.io/arch=%s instead of kubernetes.io/arch=%s".formatted(meant, written));
    }

    @ParameterizedTest
    @CsvSource({"aarch64, amd64", "arm64, amd64", "amd64, arm64", "x86_64, arm64"})
    void anotherArchitectureIsNoCorrection(String written, String present) {
        Judgement judgement = nodes("a kubernetes.io/arch=" + present)
                .judge(deployment(1, "nodeSelector: {kubernetes.io/arch: " + written + "}"));

        assertThat(judgement.fixes()).extracting(Fix::rank).isNotEmpty().doesNotContain(Fix.Rank.REPAIR);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    volumeName: bucket, | '' | set storageClassName: "" in PersistentVolumeClaim data
                    '' | '' | set storageClassName: "" in PersistentVolumeClaim data
                    volumeName: bucket, storageClassName: fast, | creationTimestamp: "2026-01-01T00:00:00Z" | delete PersistentVolumeClaim data, since its class cannot be changed, and set storageClassName: "" when you create it again
                    """)
    void aClaimIsToldThatItWasGivenTheDefaultClass(String spec, String metadata, String fix) {
        Judgement judgement = nodes("a")
                .with(
                        "storage.k8s.io/v1",
                        "StorageClass",
                        "fast",
                        "provisioner: kubernetes.io/no-provisioner, metadata: {annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}")
                .with(
                        "v1",
                        "PersistentVolume",
                        "bucket",
                        "spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce]}")
                .with(
                        "v1",
                        "PersistentVolumeClaim",
                        "data",
                        "metadata: {%s}, spec: {%s accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"
                                .formatted(metadata, spec))
                .judge(deployment(1, "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"));

        assertThat(judgement.findings().get(0).message())
                .contains("bucket, which has no class", "the default class fast");
        assertThat(fixes(judgement)).containsExactly(fix);
    }

    @ParameterizedTest
    @CsvSource({"pre-install, Deployment, true", "post-install, Deployment, true", "pre-install, DaemonSet, false"})
    void aHookGetsTheTolerationOfItsRelease(String phase, String kindOfTheRest, boolean counts) {
        ObjectNode hook = workload("Job", "", "");
        hook.withObject("/metadata/annotations").put("helm.sh/hook", phase);
        Judgement judgement = nodes(TAINTED)
                .judgeRelease(hook, workload(kindOfTheRest, "", SYSTEM))
                .get(0);

        assertThat(fixes(judgement)).first().asString().startsWith(counts ? AS_THE_RELEASE : "tolerate role=apps");
    }

    @Test
    void aJobGetsTheTolerationOfTheRunningPodsOfItsRelease() {
        ObjectNode job = workload("Job", "", "");
        job.withObject("/spec/template/metadata/labels").put("app.kubernetes.io/instance", "shop");
        Scenario cluster = nodes(TAINTED)
                .pod("api", "c", "app.kubernetes.io/instance: shop", SYSTEM)
                .pod("other", "a", "app.kubernetes.io/instance: blog", SYSTEM.replace("system", "apps"));

        assertThat(fixes(cluster.judge(job))).first().isEqualTo(AS_THE_RELEASE);
    }

    @Test
    void aFixSetsAFieldOnce() {
        ObjectNode web = deployment(3, ONE_PER_NODE);
        Scenario cluster = nodes("a; b").runningAs(web, web.at("/spec/template/spec"), "a", "b");

        assertThat(fixes(cluster.judge(web)))
                .contains(
                        "make the required anti-affinity a preference, so pods may share a node; and set maxUnavailable"
                                + " to 2, so that old pods free their room first");
    }

    @Test
    void theWarningsForAnOversizedPodGiveTheRemedyOnce() {
        List<String> lines =
                AdmissionWarnings.lines(nodes("a").judge(deployment(1, "requests: {cpu: 6, memory: 12Gi}")));

        assertThat(lines).hasSize(5).last().asString().startsWith("or instead: add 1 node");
        assertThat(String.join("\n", lines))
                .containsOnlyOnce("request cpu 4 instead of 6")
                .containsOnlyOnce("add ");
    }
}
