package io.schedlint.engine.admission;

import static io.schedlint.testing.Scenario.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Gpus;
import io.schedlint.testing.Scenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ResourceClaim that the scheduler creates for an extended resource counts against quotas. */
class ExtendedResourceQuotaTest {
    private static final String GPU = "limits: {example.com/gpu: 1}";
    private static final String ONE_DEVICE = "hard: {gpu.deviceclass.resource.k8s.io/devices: 1}";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the class's devices        | a 4*t4              | gpu.deviceclass.resource.k8s.io/devices: 1          | never 1/2 quota-exceeded
            enough of them             | a 4*t4              | gpu.deviceclass.resource.k8s.io/devices: 2          | schedulable 2/2
            another class's devices    | a 4*t4              | tpu.deviceclass.resource.k8s.io/devices: 1          | schedulable 2/2
            the number of claims       | a 4*t4              | count/resourceclaims.resource.k8s.io: 1             | never 1/2 quota-exceeded
            the class's implicit name  | a 4*t4              | requests.deviceclass.resource.kubernetes.io/gpu: 1  | never 1/2 quota-exceeded
            its own name counts once   | a 4*t4              | requests.example.com/gpu: 2                         | schedulable 2/2
            a device plugin needs none | a example.com/gpu:4 | gpu.deviceclass.resource.k8s.io/devices: 1          | schedulable 2/2
            """)
    void twoPodsMeetAQuotaOn(String rule, String nodes, String hard, String outcome) {
        Scenario cluster = Gpus.cluster(nodes).quota("hard: {" + hard + "}").settings("kubernetesVersion: '1.36'");
        assertThat(cluster.outcome(deployment(2, GPU)).replace(" next-rollout", ""))
                .isEqualTo(outcome);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            on fixed nodes it is proved                | []                                                                                    | NEVER
            a pool may bring nodes with device plugins | [{name: new, maxNodes: 2, allocatable: {cpu: 4, memory: 8Gi, example.com/gpu: 4}}] | WAITS
            """)
    void aReleaseSharesIt(String rule, String pools, Verdict verdict) {
        ObjectNode other = deployment(1, GPU);
        other.withObject("/metadata").put("name", "other");
        Scenario cluster = Gpus.cluster("a 4*t4")
                .quota(ONE_DEVICE)
                .settings("{kubernetesVersion: '1.36', nodePools: " + pools + "}");
        assertThat(cluster.release(deployment(1, GPU), other).whole().verdict()).isEqualTo(verdict);
        assertThat(cluster.judge(deployment(2, GPU)).verdict()).isEqualTo(verdict);
    }
}
