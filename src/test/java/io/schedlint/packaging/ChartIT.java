package io.schedlint.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.Command;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.OwnChart;
import io.schedlint.testing.Registration;
import io.schedlint.testing.Result;
import io.schedlint.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChartIT {
    private static final String NODES = """
            apiVersion: v1
            kind: List
            items:
              - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/os: linux, kubernetes.io/hostname: a}},
                 status: {allocatable: {cpu: "2", memory: 4Gi, pods: "10"}}}
            """;
    private static final String EVERYTHING =
            "nodeGuard.enabled=true,networkPolicy.enabled=true,monitoring.dashboard.enabled=true";
    private static final String OPERATORS =
            "monitoring.serviceMonitor.enabled=true,monitoring.alerts.enabled=true,certificates.source=cert-manager";
    private static final String FAILED_CALL = "failed calling webhook";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "replicas=2",
                EVERYTHING,
                OPERATORS,
                "certificates.source=secret,certificates.secret.name=own,certificates.secret.caBundle=pem"
            })
    void passesHelmLint(String values) {
        Command.of(Tools.kubernetes("helm"), "lint", "deploy", "--strict", "--kube-version", "1.31.4", "--set", values)
                .run()
                .succeeded();
    }

    @ParameterizedTest
    @CsvSource({
        "replica=3, replica",
        "config.defualtMode=enforce, defualtMode",
        "config.nodePools[0].name=gpu, maxNodes",
        "config.defaultMode=enforcing, defaultMode",
        "ports.webhook=9000, must differ",
        "image.digest=latest, digest",
        "webhook.timeoutSeconds=60, timeoutSeconds",
        "certificates.source=acme, source",
        "certificates.source=secret, certificates.source=secret needs"
    })
    void refusesAMistakenValueByName(String value, String message) {
        Result result = OwnChart.template(value).run();

        assertThat(result.status()).isNotZero();
        assertThat(result.err()).contains(message);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aParentChartSwitchesItOnAndOff(boolean enabled, @TempDir Path parent) throws IOException {
        Io.write(parent.resolve("Chart.yaml"), """
                {apiVersion: v2, name: platform, version: 1.0.0,
                 dependencies: [{name: schedlint, version: "*", condition: schedlint.enabled}]}
                """);
        Path charts = Files.createDirectory(parent.resolve("charts"));
        Command.of("cp", "-R", "deploy", charts.resolve("schedlint")).run().succeeded();

        Result result = Command.of(Tools.kubernetes("helm"), "template", parent, "--kube-version=1.34.3")
                .with("--set", "schedlint.enabled=" + enabled)
                .run();

        assertThat(result.succeeded().out().contains("kind: Deployment")).isEqualTo(enabled);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "certificates.source=self-managed | true | true",
                "certificates.source=cert-manager | true | true",
                "certificates.source=secret,certificates.secret.name=own,certificates.secret.caBundle=pem | true | true",
                "webhook.requirePathToken=false | false | true",
                "webhook.requirePathToken=false,certificates.source=cert-manager | false | false"
            })
    void theFlagThePathAndTheRightToPatchItGoTogether(String values, boolean requiresToken, boolean mayPatch) {
        String rendered = OwnChart.template(values).run().succeeded().out();

        assertThat(rendered.contains("- --require-path-token")).isEqualTo(requiresToken);
        assertThat(rendered.contains("schedlint.io/inject-path-token")).isEqualTo(requiresToken);
        assertThat(rendered.contains("path: /validate")).isEqualTo(!requiresToken);
        assertThat(rendered.contains("- --webhook-configuration=schedlint")).isEqualTo(mayPatch);
        assertThat(rendered.contains("[validatingwebhookconfigurations]")).isEqualTo(mayPatch);
    }

    @Test
    void alertsFireWhenTheyShould() {
        Command.of(
                        Tools.require("promtool", "install the package prometheus"),
                        "test",
                        "rules",
                        "src/test/resources/chart/alerts-test.yaml")
                .run()
                .succeeded();
        assertThat(OwnChart.object("PrometheusRule", OPERATORS)
                        .at("/spec/groups/0/rules")
                        .findValuesAsText("alert"))
                .contains("SchedlintDown");
    }

    @Test
    void installsUnderTheRestrictedProfileUpgradesAndLeavesNothingBehind() {
        ControlPlane plane = ControlPlane.shared();
        plane.load(
                NODES
                        + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: tools, labels: {pod-security.kubernetes.io/enforce: restricted}}}");

        plane.helm("install", "lint", "deploy", "-n", "tools").succeeded();
        assertThat(plane.settle())
                .extracting(pod -> pod.at("/status/phase").asText())
                .containsExactly("Running", "Running");

        // What the replicas write must outlive an upgrade.
        String secret = "/api/v1/namespaces/tools/secrets/lint-schedlint-certs";
        String configuration = Registration.PATH.replace("/schedlint", "/lint-schedlint");
        plane.call("PATCH", secret, "{\"data\":{\"ca.crt\":\"cGVt\"}}");
        plane.kubectl(
                        "patch",
                        "validatingwebhookconfiguration",
                        "lint-schedlint",
                        "-p",
                        "{\"webhooks\":[{\"name\":\"workloads.schedlint.io\",\"clientConfig\":{\"caBundle\":\"cGVt\"}}]}")
                .succeeded();
        plane.helm("upgrade", "lint", "deploy", "-n", "tools", "--set", EVERYTHING)
                .succeeded();
        assertThat(plane.get(secret).at("/data/ca.crt").asText()).isEqualTo("cGVt");
        JsonNode webhooks = plane.get(configuration).path("webhooks");
        assertThat(webhooks.at("/0/clientConfig/caBundle").asText()).isEqualTo("cGVt");
        assertThat(webhooks.findValuesAsText("failurePolicy")).containsExactly("Ignore", "Ignore", "Ignore");

        // The emergency off switch, and its undoing.
        plane.call("DELETE", configuration, null);
        plane.helm("upgrade", "lint", "deploy", "-n", "tools", "--reuse-values").succeeded();
        assertThat(plane.get(configuration).path("webhooks")).hasSize(3);

        plane.helm("uninstall", "lint", "-n", "tools").succeeded();
        String kinds =
                "all,configmaps,secrets,serviceaccounts,leases,pdb,networkpolicies,roles,rolebindings,clusterroles,clusterrolebindings,validatingwebhookconfigurations";
        Io.await("the release to be gone").untilAsserted(() -> {
            plane.runKubelets();
            assertThat(plane.kubectl("get", kinds, "-A", "-l", "app.kubernetes.io/instance=lint", "-o", "name")
                            .succeeded()
                            .out())
                    .isEmpty();
        });
    }

    @Test
    void theServiceAccountCanNeitherReadSecretsNorChangeWorkloads() {
        ControlPlane plane = ControlPlane.shared();
        OwnChart.installRights(plane);

        assertThat(List.of(
                        "list pods -A",
                        "update secrets/schedlint-certs -n schedlint",
                        "watch configmaps/cluster-autoscaler-status -n kube-system",
                        "patch validatingwebhookconfigurations/schedlint"))
                .allMatch(request -> may(plane, request));
        assertThat(List.of(
                        "list secrets -n schedlint",
                        "create secrets -n schedlint",
                        "create secrets/another -n schedlint",
                        "patch events",
                        "create events.events.k8s.io",
                        "patch leases/schedlint-audit -n schedlint",
                        "list configmaps -n kube-system",
                        "patch validatingwebhookconfigurations/another",
                        "patch deployments",
                        "delete pods",
                        "patch nodes"))
                .noneMatch(request -> may(plane, request));
    }

    /** Nothing listens at the webhook's address and it fails closed, so a request fails exactly when it is sent there. */
    @Test
    void theApiServerSendsOnlyWhatTheWebhookShouldSee() {
        ControlPlane plane = ControlPlane.shared();
        plane.load(NODES + """
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: schedlint}}
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: quiet, labels: {schedlint.io/mode: "off"}}}
                """);
        Registration registration = new Registration(plane, "https://127.0.0.1:" + Io.freePort());
        registration.apply("Fail", null, "nodeGuard.enabled=true");
        try {
            assertThat(List.of(
                            "run web --image=web",
                            "create deployment web --image=web",
                            "create job once --image=web",
                            "cordon a",
                            "taint node a k=v:NoSchedule",
                            "label node a pool=x"))
                    .allSatisfy(command -> assertThat(dryRun(plane, command).err())
                            .contains(FAILED_CALL)
                            .doesNotContain("expression"));

            String owned =
                    "--overrides={\"metadata\":{\"ownerReferences\":[{\"apiVersion\":\"v1\",\"kind\":\"Any\",\"name\":\"x\",\"uid\":\"1\",\"controller\":true}]}}";
            assertThat(List.of(
                            "run web --image=web " + owned,
                            "run web --image=web -n schedlint",
                            "run web --image=web -n kube-system",
                            "run web --image=web -n quiet",
                            "annotate node a note=x",
                            "cordon a --as=system:node:a --as-group=system:masters",
                            "cordon a --as=system:serviceaccount:karpenter:karpenter --as-group=system:masters"))
                    .allSatisfy(command ->
                            assertThat(dryRun(plane, command).succeeded().err()).doesNotContain(FAILED_CALL));
        } finally {
            registration.remove();
        }
    }

    private static Result dryRun(ControlPlane plane, String command) {
        return plane.kubectl((Object[]) (command + " --dry-run=server").split(" "));
    }

    private static boolean may(ControlPlane plane, String request) {
        return plane.kubectl((Object[])
                                ("auth can-i --as=system:serviceaccount:schedlint:schedlint " + request).split(" "))
                        .status()
                == 0;
    }
}
