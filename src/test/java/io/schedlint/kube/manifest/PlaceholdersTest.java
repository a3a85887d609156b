package io.schedlint.kube.manifest;

import static io.schedlint.testing.Scenario.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaceholdersTest {
    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            replicas: '${N}' |                                      | UNKNOWN
                             | nodeSelector: {env: '${POOL}'}       | UNKNOWN
                             | requests: {cpu: '${CPU:=100m}'}      | UNKNOWN
                             | nodeSelector: {'${KEY}': x}          | UNKNOWN
                             | affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: k, operator: In, values: ['${V}']}]}]}}} | UNKNOWN
                             | containers: [{name: c, image: '${REGISTRY}/app', args: ['echo ${HOME}'], env: [{name: A, value: '${B}'}]}] | SCHEDULABLE
            """)
    void aVariableProvesNothingWhereItMatters(@Nullable String spec, @Nullable String podSpec, Verdict verdict) {
        Judgement judgement = Scenario.nodes("a")
                .judgeRelease(
                        Scenario.workload("Deployment", Objects.toString(spec, ""), Objects.toString(podSpec, "")))
                .get(0);

        assertThat(judgement.verdict()).isEqualTo(verdict);
        assertThat(judgement.fixes()).allMatch(fix -> fix.patch().isEmpty());
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            v1, kind: PersistentVolumeClaim, spec: {resources: {requests: {storage: '${SIZE}'}}} | volumes: [{name: v, persistentVolumeClaim: {claimName: x}}] | UNKNOWN
            v1, kind: PersistentVolumeClaim, spec: {resources: {requests: {storage: '${SIZE}'}}} | requests: {cpu: 1} | SCHEDULABLE
            v1, kind: ResourceQuota, spec: {hard: {requests.cpu: '${CPU}'}}                      | requests: {cpu: 1} | UNKNOWN
            scheduling.k8s.io/v1, kind: PriorityClass, value: 5, description: '${WHO}'           | priorityClassName: x | SCHEDULABLE
            v1, kind: ConfigMap, data: {a: '${B}'}                                               | requests: {cpu: 9} | NEVER
            """)
    void aVariableInAnotherObjectAffectsOnlyWhatDependsOnIt(String object, String podSpec, Verdict verdict) {
        Judgement judgement = Scenario.nodes("a")
                .judgeRelease(Scenario.deployment(1, podSpec), map("metadata: {name: x}, apiVersion: " + object))
                .get(0);

        assertThat(judgement.verdict()).isEqualTo(verdict);
    }
}
