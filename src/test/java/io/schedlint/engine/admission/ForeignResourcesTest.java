package io.schedlint.engine.admission;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A resource that no node lists proves nothing where another scheduler may provide it. */
class ForeignResourcesTest {
    private static final String SHARE = "limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 3000}";

    private static Scenario cluster(String sign) {
        Scenario cluster = Scenario.nodes("a");
        ObjectNode node = (ObjectNode) cluster.objects().get(0);
        node.withObject("/status/allocatable").put("nvidia.com/gpu", "10").put("example.com/broken", "0");
        switch (sign) {
            case "none" -> {}
            case "annotation" -> node.withObject("/metadata/annotations").put("hami.io/node-handshake", "Requesting");
            case "scheduler" -> cluster.pod("kube-system/s", "a", "app.kubernetes.io/component: hami-scheduler", "");
            case "holder" -> cluster.pod("other/p", "a", "", "requests: {nvidia.com/gpumem: 1, example.com/broken: 1}");
            default ->
                cluster.with(
                        "admissionregistration.k8s.io/v1",
                        "MutatingWebhookConfiguration",
                        "hooks",
                        "webhooks: [{name: " + sign + "}]");
        }
        return cluster;
    }

    @ParameterizedTest
    @CsvSource({
        "none, never",
        "vgpu.hami.io, unknown",
        "chamisa.example.com, never",
        "annotation, unknown",
        "scheduler, unknown",
        "holder, unknown"
    })
    void aSignOfTheAddOnTakesTheProofAway(String sign, String verdict) {
        Judgement judgement = cluster(sign).judge(Scenario.deployment(1, SHARE));

        assertThat(judgement.verdict().title()).isEqualTo(verdict);
        assertThat(judgement.findings().stream().anyMatch(finding -> finding.code() == Code.OTHER_SCHEDULER))
                .isEqualTo(verdict.equals("unknown"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the pod is too large anyway         | vgpu.hami.io | limits: {nvidia.com/gpumem: 3000, cpu: 5}
            the GPUs themselves are listed      | vgpu.hami.io | limits: {amd.com/gpu: 1}
            nodes list too few                  | vgpu.hami.io | limits: {nvidia.com/gpu: 11}
            running pods hold another resource  | holder       | limits: {nvidia.com/gpucores: 30}
            """)
    void otherProofsStillHold(String rule, String sign, String podSpec) {
        assertThat(cluster(sign).judge(Scenario.deployment(1, podSpec)).verdict())
                .isEqualTo(Verdict.NEVER);
    }

    @Test
    void aFailedDevicePluginIsNoAddOn() {
        assertThat(cluster("holder")
                        .judge(Scenario.deployment(1, "limits: {example.com/broken: 1}"))
                        .findings())
                .isNotEmpty()
                .noneMatch(finding -> finding.code() == Code.OTHER_SCHEDULER);
    }
}
