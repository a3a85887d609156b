package io.schedlint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Other tests take the harness's word for what Kubernetes did. */
class ControlPlaneIT {
    private static final String CLUSTER = """
            {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {round: "%s"}}}
            ---
            {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 2, memory: 4Gi, pods: 10}}}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web, namespace: shop}
            spec:
              replicas: 3
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec: {containers: [{name: web, image: web, resources: {requests: {cpu: 1}}}]}
            """;

    @Test
    void runsWhatFitsAndStartsAfreshAfterAReset() {
        for (int round = 0; round < 2; round++) {
            ControlPlane plane = ControlPlane.shared();
            assertThat(plane.list("Pod")).isEmpty();
            assertThat(plane.list("Node")).isEmpty();
            assertThat(plane.kubectl("get", "namespace", "shop").err()).contains("NotFound");

            plane.load(CLUSTER.formatted(round));

            assertThat(plane.settle())
                    .extracting(pod -> pod.at("/status/phase").asText())
                    .containsExactlyInAnyOrder("Running", "Running", "Pending");
        }
    }
}
