package io.schedlint.server;

import static io.schedlint.server.Reviews.TYPO;
import static io.schedlint.server.Reviews.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.testing.Command;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Server;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One server, in a cluster with GitOps tools, a queue and other tenants. */
class SharedClusterIT {
    private static final String DEPLOYMENTS = "/apis/apps/v1/namespaces/tenant/deployments";
    private static final String STATUS = "/api/v1/namespaces/tenant/configmaps";

    private static ControlPlane plane;
    private static Server server;

    @BeforeAll
    static void start() {
        plane = ControlPlane.shared();
        plane.load(Reviews.CLUSTER + Reviews.namespace("tenant", "warn"));
        Path config = Io.write(
                plane.folder().resolve("shared.yaml"),
                "{reviewBudgetMillis: 4000, staleAfterSeconds: 30, audit: {intervalSeconds: 2}}");
        server = Server.start(plane, "--config", config).register();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @AfterEach
    void removeWorkloads() {
        plane.kubectl("delete", "deployments,jobs,resourcequotas", "--all", "-A")
                .succeeded();
        Io.await("the pods to go").until(() -> {
            plane.runKubelets();
            return plane.list("Pod").isEmpty() && server.metric("schedlint_view_objects", "\"Pod\"") == 0;
        });
    }

    private static void assertOtherNamespacesAreJudged() {
        Io.await("a denial")
                .until(() -> plane.apply(deployment("in-enforce", 1, TYPO), "--dry-run=server")
                        .err()
                        .contains("denied"));
        Io.await("silence")
                .until(() -> plane.apply(deployment("in-enforce", 1), "--dry-run=server")
                        .succeeded()
                        .err()
                        .isEmpty());
    }

    private static ObjectNode tenants(String name) {
        ObjectNode workload = TestDocuments.objects(deployment("tenant", 0)).get(0);
        workload.withObject("/metadata").put("name", name);
        return workload;
    }

    private static String quota(int cpus) {
        return "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: cpu, namespace: in-enforce}, spec: {hard: {requests.cpu: %d}}}\n"
                .formatted(cpus);
    }

    @Test
    void fluxCanRaiseAQuotaAndTheReplicasInOneCommit() {
        String flux = "--field-manager=kustomize-controller";
        plane.apply(quota(2) + deployment("in-enforce", 2), "--server-side", flux)
                .succeeded();
        String commit = quota(6) + deployment("in-enforce", 6);

        assertThat(plane.apply(commit, "--server-side", flux, "--dry-run=server")
                        .succeeded()
                        .err())
                .contains("Warning", "[quota-exceeded]");
        assertThat(plane.apply(commit, "--server-side", "--force-conflicts", "--dry-run=server")
                        .err())
                .contains("denied");
        assertThat(plane.apply(deployment("in-enforce", 6), "--server-side", flux)
                        .err())
                .contains("denied");
        plane.apply(commit, "--server-side", flux).succeeded();
    }

    @Test
    void aScaleThatGetsMorePodsRunningIsAdmitted() {
        plane.apply(deployment("in-enforce", 4)).succeeded();
        plane.settle();

        assertThat(plane.kubectl("scale", "deployment/web", "-n", "in-enforce", "--replicas=12")
                        .succeeded()
                        .err())
                .contains("Warning", "8 of 12 pods");
        assertThat(plane.settle())
                .filteredOn(pod -> pod.path("spec").has("nodeName"))
                .hasSize(8);
        assertThat(plane.kubectl("scale", "deployment/web", "-n", "in-enforce", "--replicas=14")
                        .err())
                .contains("denied");
    }

    @Test
    void kueueCanStartAJobThatAPersonCannot() {
        plane.apply(Reviews.workload("Job", "in-enforce", 1, TYPO)
                        .replace("{parallelism", "{suspend: true, parallelism"))
                .succeeded();
        Command start = plane.kubectlCommand()
                .with("patch", "job/web", "-n", "in-enforce", "-p", "{\"spec\":{\"suspend\":false}}");

        assertThat(start.run().err()).contains("denied");
        start.with("--as=system:serviceaccount:kueue-system:kueue-controller-manager", "--as-group=system:masters")
                .run()
                .succeeded();
    }

    @Test
    void strictDeniesNothingForPodsThatWillNeverCome() {
        plane.apply(deployment("tenant", 8, "schedulerName: absent")).succeeded();
        plane.settle();
        plane.apply(deployment("in-strict", 1), "--dry-run=server").succeeded();

        plane.apply(
                        "{apiVersion: v1, kind: ResourceQuota, metadata: {name: none, namespace: in-warn}, spec: {hard: {count/deployments.apps: 0}}}")
                .succeeded();
        plane.settle();
        assertThat(plane.apply(deployment("in-warn", 8)).err()).contains("exceeded quota");
        plane.apply(deployment("in-strict", 1)).succeeded();
    }

    @Test
    void aVeryLongNameCostsNothing() {
        ObjectNode workload = tenants("long");
        ((ObjectNode) workload.at("/spec/template/spec/containers/0"))
                .putArray("env")
                .addObject()
                .put("name", "A".repeat(50_001));
        plane.apply(workload.toString()).succeeded();

        assertOtherNamespacesAreJudged();
        assertThat(server.metric("schedlint_view_unreadable_objects")).isZero();
        Schedlint.command("check", "--kubeconfig", plane.kubeconfig(), "-f", "-")
                .input(deployment("in-enforce", 1))
                .run()
                .succeeded();
    }

    @Test
    void reviewsLeaveNothingBehind() {
        for (int review = 0; review < 120; review++) {
            ObjectNode workload = tenants("keys");
            ObjectNode flex = workload.withArray("/spec/template/spec/volumes")
                    .addObject()
                    .put("name", "flex")
                    .putObject("flexVolume")
                    .put("driver", "x");
            for (int key = 0; key < 30; key++) {
                flex.withObject("/options").put(review + "-" + key + "k".repeat(45_000), "");
            }
            server.post(Reviews.create("---\n" + tenants("keys"))
                    .edit("", request -> request.put("dryRun", true).set("object", workload))
                    .json());
        }

        assertOtherNamespacesAreJudged();
    }

    @Test
    void objectsThatAreTooLargeAreNamedAndNotKept() {
        for (int number = 0; number < 12; number++) {
            ObjectNode workload = tenants("large-" + number);
            ObjectNode selector = workload.withObject("/spec/template/spec/nodeSelector");
            for (int key = 0; key < 3000; key++) {
                selector.put("n" + number + "-" + key, "v".repeat(60));
            }
            plane.call("POST", DEPLOYMENTS, workload);
        }

        assertOtherNamespacesAreJudged();
        assertThat(server.log()).contains("continuing without Deployment tenant/large-0, which is too large");
        Io.await("the audit")
                .until(() -> server.management("/report")
                        .body()
                        .contains("The audit was made without Deployment tenant/large-0"));
        plane.call("DELETE", DEPLOYMENTS, null);
        Io.await("the uncertainty to end").until(() -> server.metric("schedlint_view_unreadable_objects") == 0);
    }

    @Test
    void aFullNamespaceIsUnknownAloneUntilItHasRoomAgain() {
        String sets = "/apis/apps/v1/namespaces/tenant/replicasets";
        String review = Reviews.create(deployment("tenant", 1)).json();
        for (int number = 0; number < 400; number++) {
            ObjectNode set = tenants("set-" + number).put("kind", "ReplicaSet");
            set.withObject("/metadata/labels").put("last", Boolean.toString(number >= 390));
            set.withObject("/spec/template/spec")
                    .putArray("volumes")
                    .addObject()
                    .put("name", "data")
                    .putObject("persistentVolumeClaim")
                    .put("claimName", number + "c".repeat(120_000));
            plane.call("POST", sets, set);
        }

        Io.await("the namespace to be full")
                .until(() -> server.post(review).body().contains("holds more than schedlint keeps"));
        assertOtherNamespacesAreJudged();

        plane.call("DELETE", sets + "?labelSelector=last%3Dfalse", null);
        Io.await("those that were left out")
                .until(() -> server.metric("schedlint_view_objects", "\"ReplicaSet\"") == 10
                        && server.metric("schedlint_view_unreadable_objects") == 0);
        assertThat(server.post(review).body()).contains("\"schedulable\"");
        plane.call("DELETE", sets, null);
    }

    @Test
    void aTenantsAutoscalerStatusIsNamedAndIsGoneWhenItIsDeleted() {
        plane.call(
                "POST",
                STATUS,
                Map.of(
                        "metadata", Map.of("name", "cluster-autoscaler-status"),
                        "data",
                                Map.of(
                                        "status",
                                        "nodeGroups: [&g {name: a, health: {maxSize: 1}}" + ",*g".repeat(70_000)
                                                + "]")));

        Io.await("the metric")
                .until(() ->
                        server.metric("schedlint_autoscaler_signs", "\"tenant\"", "cluster-autoscaler-status") == 1);
        Io.await("the audit")
                .until(() -> server.management("/report")
                        .body()
                        .contains("ConfigMap tenant/cluster-autoscaler-status shows that new nodes may come"));
        plane.call("DELETE", STATUS + "/cluster-autoscaler-status", null);
        assertOtherNamespacesAreJudged();
        assertThat(server.metric("schedlint_autoscaler_signs")).isZero();
    }
}
