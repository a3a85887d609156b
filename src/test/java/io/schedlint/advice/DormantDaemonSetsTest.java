package io.schedlint.advice;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.result.Judgement;
import io.schedlint.testing.Scenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DormantDaemonSetsTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            another operating system | DaemonSet  | kubernetes.io/os: windows                      | 0
            another architecture     | DaemonSet  | kubernetes.io/arch: arm64                      | 0
            hardware that is absent  | DaemonSet  | feature.node.kubernetes.io/pci-10de.present: x | 0
            a misspelt system        | DaemonSet  | kubernetes.io/os: Linux                        | 1
            misspelt hardware        | DaemonSet  | nvidia.com/gpu.prodcut: Tesla-T4               | 1
            another model of it      | DaemonSet  | nvidia.com/gpu.product: Tesla-T44              | 1
            a label that people set  | DaemonSet  | kubernetes.io/os: windows, team: logs          | 1
            no DaemonSet             | Deployment | kubernetes.io/os: windows                      | 1
            """)
    void aWorkloadWithoutPodsGetsNotes(String rule, String kind, String selector, int notes) {
        Judgement judgement = Scenario.nodes(
                        "a kubernetes.io/os=linux kubernetes.io/arch=amd64 nvidia.com/gpu.product=Tesla-T4")
                .judge(Scenario.workload(
                        kind, kind.equals("Deployment") ? "replicas: 0" : "", "nodeSelector: {" + selector + "}"));
        assertThat(judgement.findings()).hasSize(notes);
    }
}
