package io.schedlint.engine;

import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.testing.Scenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalersTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
  the minimum is wanted           | HorizontalPodAutoscaler | minReplicas: 2, maxReplicas: 2          | ''          | schedulable 2/2
  a minimum that cannot fit       | HorizontalPodAutoscaler | minReplicas: 5, maxReplicas: 9          | ''          | never 4/5 total-capacity replica-range
  a maximum out of reach          | HorizontalPodAutoscaler | maxReplicas: 9                          | ''          | schedulable 1/1 replica-range
  a maximum within reach          | HorizontalPodAutoscaler | maxReplicas: 4                          | replicas: 2 | schedulable 2/2
  more than the maximum           | HorizontalPodAutoscaler | maxReplicas: 3                          | replicas: 9 | schedulable 3/3
  a parked workload stays so      | HorizontalPodAutoscaler | minReplicas: 5, maxReplicas: 9          | replicas: 0 | schedulable 0/0
  KEDA's minimum                  | ScaledObject            | minReplicaCount: 5                      | ''          | never 4/5 total-capacity replica-range
  KEDA may idle below it          | ScaledObject            | minReplicaCount: 5, idleReplicaCount: 0 | ''          | schedulable 1/1
  """)
    void anAutoscalerOfTheClusterOrTheReleaseCounts(
            String rule, String kind, String range, String replicas, String outcome) {
        ObjectNode scaler = Scenario.map(
                "apiVersion: %s, kind: %s, metadata: {name: any, namespace: shop}, spec: {scaleTargetRef: {kind: StatefulSet, name: web}, %s}"
                        .formatted(kind.equals("ScaledObject") ? "keda.sh/v1alpha1" : "autoscaling/v2", kind, range));
        ObjectNode set = workload("StatefulSet", replicas, "requests: {cpu: 1}");

        assertThat(nodes("a").with(scaler).outcome(set)).isEqualTo(outcome);
        assertThat(nodes("a").judgeRelease(set, scaler)).map(Scenario::summary).containsExactly(outcome);
    }
}
