package io.schedlint.advice.devices;

import static io.schedlint.testing.Gpus.CLAIMS;
import static io.schedlint.testing.Gpus.cluster;
import static io.schedlint.testing.Gpus.exactly;
import static io.schedlint.testing.Gpus.selectors;
import static io.schedlint.testing.Gpus.template;
import static io.schedlint.testing.Scenario.deployment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.Advisor;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.Gpus;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DeviceAdviceTest {
    private static final String NUMA = ", constraints: [{matchAttribute: gpu.example.com/numa}]";

    private static String where(String expression) {
        return exactly(selectors(expression));
    }

    static Stream<Arguments> typos() {
        return Stream.of(
                arguments(
                        where("@.model == 'H100'"),
                        CLAIMS,
                        "matches model == 'H100', which ResourceClaimTemplate wanted selects; the devices have h100 (8 on 2 nodes) and t4 (4)",
                        "REPAIR re-create ResourceClaimTemplate wanted with 'h100' instead of 'H100'"),
                arguments(
                        where("@.numa == 0 && @.model == 'a100'"),
                        CLAIMS,
                        "no device of class gpu matches model == 'a100',",
                        "CONCESSION re-create ResourceClaimTemplate wanted without model == 'a100'"),
                arguments(
                        where("device.capacity['gpu.example.com'].memory.isGreaterThan(quantity('90Gi'))"),
                        CLAIMS,
                        "the devices have 80Gi (8 on 2 nodes) and 16Gi (4)",
                        "CONCESSION"),
                arguments(
                        where("@.mig"),
                        CLAIMS,
                        "reads the attribute mig, which the 4 devices with model t4 lack; this error stops the scheduler",
                        "REPAIR re-create ResourceClaimTemplate wanted with has(device.attributes['gpu.example.com'].mig) &&"),
                arguments(
                        where("@.modle == 't4'"),
                        CLAIMS,
                        "reads the attribute modle, which no device of class gpu has",
                        "with model instead of modle"),
                arguments(
                        where("device.attributes['gpu.exmaple.com'].model == 't4'"),
                        CLAIMS,
                        "reads the attribute gpu.exmaple.com/model",
                        "with 'gpu.example.com' instead of 'gpu.exmaple.com'"),
                arguments(
                        exactly("count: 8"),
                        CLAIMS,
                        "asks for 8 devices of class gpu, but no node has more than 4",
                        "CONCESSION re-create ResourceClaimTemplate wanted with count 4 instead of 8"),
                arguments(
                        exactly("count: 3") + NUMA,
                        CLAIMS,
                        "no node has more than 2 with the same value",
                        "with count 2 instead of 3"),
                arguments(
                        exactly("count: 2") + NUMA.replace("gpu.example.com", "example.com"),
                        CLAIMS,
                        "no device of class gpu has that attribute",
                        "REPAIR re-create ResourceClaimTemplate wanted with gpu.example.com/numa"),
                arguments(
                        exactly("").replace("Name: gpu", "Name: gpus"),
                        CLAIMS,
                        "asks for the DeviceClass gpus, which does not exist",
                        "with the class gpu instead of gpus"),
                arguments(
                        exactly(""),
                        CLAIMS.replace("wanted", "wantd"),
                        "ResourceClaimTemplate wantd does not exist",
                        "REPAIR use ResourceClaimTemplate wanted instead of wantd"),
                arguments(
                        exactly(""),
                        CLAIMS.replace("Template", ""),
                        "ResourceClaim wanted does not exist",
                        "REPAIR write resourceClaimTemplateName instead of resourceClaimName"),
                arguments(
                        where("@.model == 'h100'"),
                        CLAIMS + ", nodeSelector: {kubernetes.io/hostname: c}",
                        "no node that the pod may use has any",
                        "CONCESSION drop the condition kubernetes.io/hostname=c"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("typos")
    void tellsTheCauseAndAProvedFix(String devices, String pod, String message, String fix) {
        Judgement judgement =
                cluster("a 4*h100; b 4*h100; c 4*t4; d").with(template(devices)).judge(deployment(1, pod));
        assertThat(judgement.findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains(message);
        assertThat(judgement.fixes().stream()
                        .map(each -> each.rank() + " " + each.description())
                        .findFirst()
                        .orElse("none"))
                .contains(fix);
    }

    @Test
    void aNewNodeGetsItsModelsDevices() {
        Judgement judgement =
                cluster("a cpu:64; b 2*t4").with(template(exactly(""))).judge(deployment(5, CLAIMS));
        assertThat(judgement.fixes())
                .extracting(Fix::description)
                .containsExactly("run 2 pods instead of 5", "add 2 nodes like b");
    }

    @Test
    void besideFewerDevicesStandsTheNodeThatWouldSpareThat() {
        assertThat(cluster("a 4*t4")
                        .with(template(exactly("count: 8")))
                        .judge(deployment(1, CLAIMS))
                        .fixes())
                .last()
                .extracting(Fix::description)
                .isEqualTo("add 1 node like a, with 8 devices of class gpu");
    }

    @Test
    void theHoldersOfOtherNamespacesAreNotNamedToAnAuthor() {
        ObjectNode claim = Gpus.held("secret-gpu", "secret", "a-t4", 0);
        claim.withObject("/metadata").put("namespace", "bank");
        Judgement judgement = cluster("a 1*t4")
                .with(template(exactly("")))
                .pod("bank/secret", "a", "", "")
                .with(claim)
                .options(new Advisor.Options(Duration.ofMinutes(1), false, 3))
                .judge(deployment(1, CLAIMS));
        assertThat(judgement.toString())
                .contains("held by a pod of another namespace")
                .doesNotContain("secret", "bank");
    }
}
