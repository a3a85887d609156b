package io.schedlint.kube.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Pod;
import io.schedlint.testing.Scenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodsTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            without a status, what it asks for | 2 | allocatedResources: {cpu: 6}                               | InProgress | 2
            while it shrinks, its old size     | 2 | resources: {requests: {cpu: 6}}                            | InProgress | 6
            while it waits to grow, its new    | 6 | resources: {requests: {cpu: 2}}                            | Deferred   | 6
            what was allocated in between      | 2 | resources: {requests: {cpu: 2}}, allocatedResources: {cpu: 4} | Deferred | 4
            if it cannot grow, its old size    | 9 | resources: {requests: {cpu: 2}}                            | Infeasible | 2
            """)
    void aPodWithResourcesOfItsOwnHolds(String rule, int desired, String status, String reason, int held) {
        ObjectNode pod = Scenario.map("""
                metadata: {name: cache}, spec: {nodeName: a, resources: {requests: {cpu: %s}}, containers: [{name: app}]},
                status: {%s, conditions: [{type: PodResizePending, reason: %s}]}""".formatted(desired, status, reason));
        Pod read = (Pod) StoredObjects.read(Pods.POD, pod).object();
        assertThat(read.spec().sizing().request().get(Resources.CPU)).isEqualTo(Quantity.of(held));
    }
}
