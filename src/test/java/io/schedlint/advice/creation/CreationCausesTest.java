package io.schedlint.advice.creation;

import static io.schedlint.testing.Scenario.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.Scenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CreationCausesTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            it has both a nodeName and schedulingGates         | nodeName            | nodeName: a, schedulingGates: [{name: wait}]
            the image's name starts or ends with white space   | containers[0].image | containers: [{name: app, image: 'app '}]
            it uses hostNetwork and lists the port 80/TCP twice | containers          | hostNetwork: true, containers: [{name: app, image: app, ports: [{containerPort: 80}, {containerPort: 80}]}]
            """)
    void anInvalidPodIsReportedAtItsField(String problem, String field, String podSpec) {
        Finding finding =
                Scenario.nodes("a").judge(deployment(1, podSpec)).findings().get(0);

        assertThat(finding.message()).isEqualTo("the pod is invalid: " + problem);
        assertThat(finding.field()).isEqualTo("spec.template.spec." + field);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the pod must not set hostPID: true                  | hostPID: true
            the pod must not have the hostPath volume logs      | volumes: [{name: logs, hostPath: {path: /var/log}}]
            the pod must not set the sysctl kernel.msgmax       | securityContext: {sysctls: [{name: kernel.msgmax, value: '1'}]}
            container app must not add the capability SYS_ADMIN | containers: [{name: app, image: app, securityContext: {capabilities: {add: [SYS_ADMIN]}}}]
            container app must not use the hostPort 80          | containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]
            """)
    void aViolationOfPodSecurityNamesTheRule(String rule, String podSpec) {
        Judgement judgement = Scenario.nodes("a")
                .with("v1", "Namespace", "shop", "metadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}")
                .judge(deployment(1, podSpec));

        assertThat(judgement.findings())
                .filteredOn(finding -> finding.code() == Code.POD_SECURITY)
                .extracting(Finding::message)
                .containsExactly(
                        "no pod is created: namespace shop enforces the Pod Security level baseline, so " + rule);
    }
}
