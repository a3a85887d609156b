package io.schedlint.cli;

import static io.schedlint.audit.Manifests.apart;
import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.Labels;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Injector;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Server;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real API server's admission, with a real mutating webhook in namespace shop. */
class ServerDryRunIT {
    private static final String DRY_RUN = "--server-dry-run";
    private static final String PROXY =
            "{op: add, path: /spec/containers/0, value: {name: proxy, image: proxy, resources: {requests: {cpu: '2'}}}}";
    private static final String HARDEN =
            "{op: add, path: /spec/containers/0/securityContext, value: {runAsNonRoot: true,"
                    + " allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}}";

    private final ControlPlane plane = ControlPlane.shared();
    private Injector injector;

    @TempDir
    Path folder;

    @BeforeEach
    void createTheCluster() {
        plane.load(node("n1", "4", "disk: ssd", "") + node("n2", "4", "", "") + """
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
                """);
        Io.await("the default account")
                .until(() -> plane.kubectl("get", "sa", "default", "-n", "shop").status() == 0);
        injector = new Injector(plane, "shop", folder);
    }

    @AfterEach
    void removeTheInjector() {
        injector.close();
    }

    @Test
    void judgesThePodThatComesBackAndCreatesNothing() {
        String release = patched(deployment("shop/meshed", 1, "3", ""), PROXY)
                + patched(
                        deployment("shop/moved", 1, "100m", ""),
                        "{op: add, path: /spec/nodeSelector, value: {pool: gone}}")
                + patched(
                        deployment("shop/freed", 1, "100m", "nodeSelector: {pool: gone}"),
                        "{op: remove, path: /spec/nodeSelector}")
                + patched(
                        deployment("shop/parted", 3, "100m", ""),
                        "{op: add, path: /spec/affinity, value: "
                                + apart("parted", Labels.HOSTNAME).replace("affinity: ", "") + "}")
                + patched(
                        deployment("shop/spread", 1, "100m", ""),
                        "{op: add, path: /spec/topologySpreadConstraints, value: [{maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule}]}");

        assertThat(rows(run(release, "check", "-f", "-")))
                .containsExactly(
                        "meshed schedulable",
                        "moved schedulable",
                        "freed never selector-key",
                        "parted schedulable",
                        "spread schedulable");
        Result probed = run(release, "check", "-f", "-", DRY_RUN);

        assertThat(rows(probed))
                .containsExactly(
                        "meshed never request-too-large",
                        "moved never selector-key",
                        "freed schedulable",
                        "parted never anti-affinity",
                        "spread never topology-key");
        assertThat(probed.err()).isEmpty();
        JsonNode meshed = probed.json().at("/workloads/0");
        assertThat(meshed.at("/findings/0/message").asText()).contains("container main 3 + injected container proxy 2");
        assertThat(meshed.at("/fixes/0/patch/0/path").asText()).startsWith("/spec/template/spec/containers/0/");
        assertThat(meshed.at("/fixes/0/patch/0/value").asText()).isEqualTo("2");
        assertThat(plane.list("Pod")).isEmpty();
    }

    @Test
    void soundWorkloadsOfEveryKindPass() {
        String mounted = workload(
                        "StatefulSet",
                        "shop/db",
                        "volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]",
                        "100m",
                        "")
                .replace("image: pause", "image: pause, volumeMounts: [{name: data, mountPath: /data}]");
        String release =
                "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: example.com/disk, volumeBindingMode: WaitForFirstConsumer}\n"
                        + mounted
                        + workload("DaemonSet", "shop/agent", "", "100m", "")
                        + workload("CronJob", "shop/nightly", "", "100m", "")
                        + workload("Job", "shop/once-", "", "100m", "")
                                .replace("{name: once-,", "{generateName: once-,")
                                .replace("app: once-", "app: once")
                        + deployment(
                                "shop/web",
                                2,
                                "100m",
                                apart("web", Labels.HOSTNAME)
                                        .replace("topologyKey", "matchLabelKeys: [pod-template-hash], topologyKey"))
                        + "---\n{apiVersion: v1, kind: Pod, metadata: {name: tool, namespace: shop}, spec: {containers: [{name: a, image: a}]}}";

        Result probed = run(release, "check", "-f", "-", DRY_RUN);

        assertThat(probed.err()).isEmpty();
        assertThat(rows(probed)).hasSize(6).allMatch(row -> row.contains(" schedulable"));
        assertThat(probed.out()).isEqualTo(run(release, "check", "-f", "-").out());
    }

    @Test
    void onlyPodSecurityAndInvalidityAreForGood() {
        plane.kubectl("label", "ns", "shop", "pod-security.kubernetes.io/enforce=restricted")
                .succeeded();
        Io.await("the level to be in effect")
                .until(() -> plane.kubectl("run", "a", "-n", "shop", "--image=a", "--dry-run=server")
                                .status()
                        != 0);
        String release = deployment("shop/root", 1, "100m", "")
                + patched(deployment("shop/hardened", 1, "100m", ""), HARDEN)
                + patched(deployment("shop/invalid", 1, "100m", "hostname: Not_Valid"), HARDEN)
                + annotated(
                        deployment("shop/denied", 1, "100m", ""), "deny: 'Pod \"a\" is invalid: violates PodSecurity'")
                + deployment("shop/nobody", 1, "100m", "serviceAccountName: absent");

        Result probed = run(release, "check", "-f", "-", DRY_RUN);

        assertThat(rows(probed))
                .containsExactly(
                        "root never pod-security",
                        "hardened schedulable",
                        "invalid never invalid-pod",
                        "denied waits dry-run-refused",
                        "nobody waits dry-run-refused");
        assertThat(probed.json().at("/workloads/0/fixes/0/description").asText())
                .contains("securityContext");
        assertThat(probed.out()).contains("injector.example.com", "shop/absent");

        injector.stop();
        Result dead = run(deployment("shop/web", 1, "100m", ""), "check", "-f", "-", DRY_RUN);
        assertThat(rows(dead)).containsExactly("web waits dry-run-refused");
        assertThat(dead.out()).contains("failed calling webhook");
    }

    @Test
    void whatTheReleaseCuresIsDiscounted() {
        plane.apply(
                        "{apiVersion: v1, kind: ResourceQuota, metadata: {name: few, namespace: shop}, spec: {hard: {requests.cpu: 6}}}\n"
                                + deployment("shop/full", 2, "3", ""))
                .succeeded();
        plane.settle();
        Result full = run(
                deployment("shop/full", 1, "2", "") + deployment("shop/more", 1, "5", ""), "check", "-f", "-", DRY_RUN);
        assertThat(full.err())
                .contains("shop/full is judged without a dry run", "the workload's existing pods")
                .doesNotContain("shop/more");
        plane.kubectl("delete", "quota", "few", "-n", "shop").succeeded();
        plane.kubectl("delete", "deployment", "full", "-n", "shop").succeeded();
        plane.settle();

        String needs = "serviceAccountName: web, priorityClassName: high, runtimeClassName: safe";
        Result probed = run(
                """
                {apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: shop}}
                ---
                {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 9}
                ---
                {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: safe}, handler: safe, overhead: {podFixed: {cpu: 1}}}
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: fresh}}
                """
                        + patched(deployment("shop/small", 1, "1", needs), PROXY)
                        + patched(deployment("shop/large", 1, "2", needs), PROXY)
                        + deployment("fresh/first", 1, "1", ""),
                "check",
                "-f",
                "-",
                DRY_RUN);

        assertThat(rows(probed))
                .containsExactly("small schedulable", "large never request-too-large", "first schedulable");
        assertThat(probed.err().lines()).singleElement().asString().contains("Namespace fresh in these manifests");
    }

    @Test
    void withoutTheRightItSaysSoAndJudgesAsBefore() {
        plane.kubectl("create", "sa", "reader", "-n", "shop").succeeded();
        plane.kubectl("create", "clusterrole", "dry-run-reader", "--verb=list,get", "--resource=*.*")
                .succeeded();
        plane.kubectl(
                        "create",
                        "clusterrolebinding",
                        "dry-run-reader",
                        "--clusterrole=dry-run-reader",
                        "--serviceaccount=shop:reader")
                .succeeded();
        try {
            Result result = Schedlint.runWithInput(
                    patched(deployment("shop/web", 1, "3", ""), PROXY),
                    "check",
                    "-f",
                    "-",
                    "-o",
                    "json",
                    DRY_RUN,
                    "--kubeconfig",
                    plane.kubeconfigOf("shop", "reader"));
            assertThat(result.err()).contains("judged without a dry run", "cannot create resource \"pods\"");
            assertThat(rows(result)).containsExactly("web schedulable");
        } finally {
            plane.kubectl("delete", "clusterrolebinding,clusterrole", "dry-run-reader")
                    .succeeded();
        }
    }

    @Test
    void auditAndExplainQuoteTheClusterForEveryKind() {
        List<String> kinds = List.of("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job");
        for (String kind : kinds) {
            plane.apply(annotated(
                            workload(kind, "shop/" + kind.toLowerCase(Locale.ROOT), "", "100m", ""),
                            "deny: unsigned image"))
                    .succeeded();
        }
        plane.apply(deployment("shop/healthy", 1, "100m", "")).succeeded();
        Io.await("every controller to have tried")
                .until(() -> plane.list("Event").stream()
                                .filter(event -> event.path("reason").asText().equals("FailedCreate"))
                                .map(event -> event.at("/involvedObject/name"))
                                .distinct()
                                .count()
                        == kinds.size());
        plane.settle();

        assertThat(run("", "audit").json().path("workloads"))
                .hasSize(kinds.size())
                .allSatisfy(row -> {
                    assertThat(row.path("state").asText() + " "
                                    + row.path("verdict").asText())
                            .isEqualTo("not-created unknown");
                    assertThat(row.path("recordedMessage").asText()).contains("unsigned image");
                });
        for (String format : List.of("text", "html", "policyreport")) {
            assertThat(Schedlint.run("audit", "-o", format, "--kubeconfig", plane.kubeconfig())
                            .out()
                            .split("unsigned image", -1))
                    .hasSizeGreaterThan(kinds.size());
        }
        assertThat(rows(run("", "explain", "job/job", "-n", "shop"))).containsExactly("job unknown view-incomplete");
        Result probed = run("", "explain", "job/job", "-n", "shop", DRY_RUN);
        assertThat(rows(probed)).containsExactly("job waits dry-run-refused");
        assertThat(probed.json().at("/workloads/0/findings/0/message").asText()).contains("unsigned image");
    }

    @Test
    void ourOwnWebhookLetsTheProbeByAndNoPodThatIsStored() {
        plane.kubectl("label", "ns", "shop", "schedlint.io/mode=enforce").succeeded();
        String pod = "{apiVersion: v1, kind: Pod, metadata: {name: huge, namespace: shop%s},"
                + " spec: {containers: [{name: a, image: a, resources: {requests: {cpu: 9}}}]}}";
        try (Server server = Server.start(plane).register()) {
            assertThat(plane.apply(pod.formatted(""), "--dry-run=server").err()).contains("denied");
            assertThat(plane.apply(pod.formatted(", annotations: {schedlint.io/probe: 'true'}"))
                            .err())
                    .contains("denied");

            Result probed = run(pod.formatted(""), "check", "-f", "-", DRY_RUN);

            assertThat(rows(probed)).containsExactly("huge never request-too-large");
            assertThat(probed.out()).doesNotContain("dry-run-refused");
            assertThat(server.log()).doesNotContain("ERROR");
        }
    }

    private static String patched(String workload, String operation) {
        return annotated(
                workload, "patch: '" + Scenario.map("all: [" + operation + "]").get("all") + "'");
    }

    private static String annotated(String workload, String annotation) {
        return workload.replace("template: {metadata: {", "template: {metadata: {annotations: {" + annotation + "}, ");
    }

    private Result run(String input, Object... arguments) {
        return Schedlint.command(arguments)
                .with("-o", "json", "--kubeconfig", plane.kubeconfig())
                .input(input)
                .run();
    }

    /** Each with its verdict, and its first finding's code unless that is a note. */
    private static List<String> rows(Result result) {
        assertThat(result.status()).as(result.err()).isLessThan(2);
        List<String> rows = new ArrayList<>();
        for (JsonNode row : result.json().path("workloads")) {
            JsonNode first = row.at("/findings/0");
            String code = first.path("severity").asText().equals("note")
                    ? ""
                    : first.path("code").asText();
            rows.add((row.path("name").asText() + " " + row.path("verdict").asText() + " " + code).strip());
        }
        return rows;
    }
}
