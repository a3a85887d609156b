package io.schedlint.whatif;

import static io.schedlint.audit.Manifests.apart;
import static io.schedlint.audit.Manifests.budget;
import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.spread;
import static io.schedlint.audit.Manifests.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.Labels;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Predictions against real cordons, evictions and the real scheduler. */
class WhatIfIT {
    private final ControlPlane plane = ControlPlane.shared();

    /** n1 holds a pod of each workload. Of n2's cpu, 1.6 are left, which is room for one of the two pods of 1 cpu. */
    @BeforeEach
    void fillTheCluster() {
        plane.load(node("n1", "4", "disk: ssd, " + Labels.ZONE + ": a", "")
                + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: shop}}\n");
        plane.apply(deployment("shop/pinned", 1, "100m", "nodeSelector: {disk: ssd}")
                        + deployment("shop/mobile", 1, "100m", "")
                        + deployment("shop/crowded", 2, "1", ""))
                .succeeded();
        plane.settle();
        plane.load(node("n2", "2", Labels.ZONE + ": b", ""));
        plane.apply(workload("DaemonSet", "shop/agent", "", "100m", "")
                        + workload("StatefulSet", "shop/apart", "replicas: 2", "100m", apart("apart", Labels.HOSTNAME))
                        + deployment("shop/spread", 2, "200m", spread("spread", Labels.ZONE, "")))
                .succeeded();
        assertThat(plane.settle()).hasSize(10).allMatch(pod -> pod.path("spec").has("nodeName"));
    }

    @Test
    void aRealDrainLeavesPendingWhatWasPredicted() {
        Result whatIf = whatIf("--drain-selector", Labels.ZONE + "=a", "--fail-on", "waits");
        Map<String, Long> predicted = new TreeMap<>();
        whatIf.json()
                .path("workloads")
                .forEach(row -> predicted.put(
                        row.path("name").asText(),
                        row.path("wanted").asLong() - row.path("placed").asLong()));

        plane.kubectl("cordon", "n1").succeeded();
        podsOnFirstNode().forEach(pod -> assertThat(evicts(pod)).isTrue());

        assertThat(whatIf.status()).isEqualTo(1);
        assertThat(predicted).containsOnlyKeys("pinned", "crowded", "apart", "spread");
        Io.await("the replacements").until(() -> plane.settle().size() == 10);
        assertThat(plane.settle().stream()
                        .filter(pod -> !pod.path("spec").has("nodeName"))
                        .collect(Collectors.groupingBy(WhatIfIT::app, Collectors.counting())))
                .isEqualTo(predicted);
    }

    @Test
    void realEvictionsStopAtTheBudgetsThatWereNamed() {
        plane.apply(budget("pinned", "pinned", "minAvailable: 1")
                        + budget("crowded", "crowded", "maxUnavailable: 1")
                        + budget("apart", "apart", "maxUnavailable: 50%")
                        + budget("spread", "spread", "maxUnavailable: 0"))
                .succeeded();
        List<String> predicted =
                whatIf("--drain", "n1").json().path("blockingBudgets").findValuesAsText("name");

        plane.kubectl("cordon", "n1").succeeded();
        List<JsonNode> left = new ArrayList<>(podsOnFirstNode());
        Io.await("evictions to come to an end").until(() -> {
            left.removeIf(this::evicts);
            plane.settle();
            return left.size() <= predicted.size();
        });
        left.removeIf(this::evicts);

        assertThat(predicted).containsExactly("pinned", "spread");
        assertThat(left).extracting(WhatIfIT::app).containsExactlyInAnyOrderElementsOf(predicted);
    }

    @Test
    void kubectlShowsTheGuardsWarningsAndIsNeverDenied() {
        try (Server server = Server.startPatient(plane)) {
            server.register("nodeGuard.enabled=true");

            assertThat(plane.kubectl("label", "node", "n1", "team=shop")
                            .succeeded()
                            .err())
                    .isEmpty();
            assertThat(plane.kubectl("label", "node", "n1", "disk-", "--dry-run=server")
                            .succeeded()
                            .err())
                    .isEqualTo(
                            "Warning: after this change to n1, Deployment shop/pinned keeps running, but could not be fully rescheduled after a restart (0 of 1 pod would be scheduled)\n");
            assertThat(plane.kubectl("cordon", "n1").succeeded().err())
                    .contains(
                            "Warning: once n1 is drained, Deployment shop/pinned cannot be fully rescheduled",
                            "shop/crowded",
                            "shop/apart",
                            "shop/spread")
                    .doesNotContain("mobile", "agent");
            assertThat(plane.kubectl("uncordon", "n1").succeeded().err()).isEmpty();
        }
    }

    private Result whatIf(Object... arguments) {
        return Schedlint.command("what-if", "-o", "json", "--kubeconfig", plane.kubeconfig())
                .with(arguments)
                .run();
    }

    private List<JsonNode> podsOnFirstNode() {
        return plane.list("Pod").stream()
                .filter(pod -> pod.at("/spec/nodeName").asText().equals("n1") && !app(pod).equals("agent"))
                .toList();
    }

    private boolean evicts(JsonNode pod) {
        String name = pod.at("/metadata/name").asText();
        try {
            plane.call(
                    "POST",
                    "/api/v1/namespaces/shop/pods/" + name + "/eviction",
                    Map.of("apiVersion", "policy/v1", "kind", "Eviction", "metadata", Map.of("name", name)));
            return true;
        } catch (ControlPlane.Refusal refusal) {
            assertThat(refusal.status()).isEqualTo(429);
            return false;
        }
    }

    private static String app(JsonNode pod) {
        return pod.at("/metadata/labels/app").asText();
    }
}
