package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Schedlint;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged program, against a real API server and with a reader's rights. */
class CheckIT {
    private static final Path APP = Path.of("src/test/resources/check/app.yaml");

    private static ControlPlane plane;

    @TempDir
    Path folder;

    @BeforeAll
    static void prepareTheCluster() {
        plane = ControlPlane.shared();
        plane.load(APP.resolveSibling("cluster.yaml"));
        grant("check-all", "*.*");
        grant("check-some", "nodes,pods,namespaces,deployments.apps,replicasets.apps");
        grant("check-nodes", "nodes");
        plane.kubectl("create", "serviceaccount", "check-namespace", "-n", "shop")
                .succeeded();
        plane.kubectl(
                        "create",
                        "rolebinding",
                        "check-namespace",
                        "-n",
                        "shop",
                        "--clusterrole=check-all",
                        "--serviceaccount=shop:check-namespace")
                .succeeded();
    }

    private static void grant(String account, String resources) {
        plane.kubectl("create", "serviceaccount", account, "-n", "shop").succeeded();
        plane.kubectl("delete", "clusterrole,clusterrolebinding", account, "--ignore-not-found")
                .succeeded();
        plane.kubectl("create", "clusterrole", account, "--verb=list", "--resource=" + resources)
                .succeeded();
        plane.kubectl(
                        "create",
                        "clusterrolebinding",
                        account,
                        "--clusterrole",
                        account,
                        "--serviceaccount",
                        "shop:" + account)
                .succeeded();
        Io.await("the rights of " + account)
                .until(() ->
                        plane.kubectl("auth", "can-i", "list", "nodes", "--as", "system:serviceaccount:shop:" + account)
                                        .status()
                                == 0);
    }

    @Test
    void theRightToListIsEnough() {
        Result result = Schedlint.runWithInput(
                Io.read(APP),
                "check",
                "-f",
                "-",
                "-n",
                "shop",
                "-o",
                "json",
                "--kubeconfig",
                plane.kubeconfigOf("shop", "check-all"));
        assertThat(result.err()).isEmpty();
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.json().path("workloads").findValuesAsText("verdict")).containsExactly("schedulable", "never");
    }

    @Test
    void aSnapshotJudgesLikeTheLiveClusterAndBothSayWhatTheyCouldNotRead() {
        Path kubeconfig = plane.kubeconfigOf("shop", "check-some");
        Path snapshot = Io.write(
                folder.resolve("cluster.json"),
                Schedlint.run("snapshot", "--kubeconfig", kubeconfig)
                        .succeeded()
                        .out());

        Result live = Schedlint.run("check", "-f", APP, "-n", "shop", "-o", "json", "--kubeconfig", kubeconfig);

        assertThat(live.err())
                .contains("could not read resourcequotas, so schedlint cannot tell whether a quota admits the pods");
        assertThat(live.json().get("unreadable").findValuesAsText("kind"))
                .contains("ResourceQuota")
                .doesNotContain("Node");
        assertThat(Schedlint.run("check", "-f", APP, "-n", "shop", "-o", "json", "--snapshot", snapshot))
                .isEqualTo(live);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            check-namespace | check -f src/test/resources/check/app.yaml | nodes                  | kubectl apply --dry-run=server
            check-namespace | snapshot                                   | nodes                  | ClusterRole
            check-namespace | audit -n shop                              | nodes                  | ClusterRole
            check-namespace | explain pod/web -n shop                    | nodes                  | ClusterRole
            check-nodes     | what-if --drain a                          | pods in all namespaces | ClusterRole
            check-nodes     | rightsize                                  | pods in all namespaces | ClusterRole
            """)
    void aMissingRightThatACommandNeedsIsStatusTwo(String account, String line, String right, String advice) {
        Result result = InProcess.run(line, "--kubeconfig", plane.kubeconfigOf("shop", account));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("without permission to list " + right, "is forbidden", advice);
        assertThat(result.err().lines()).hasSizeLessThan(5);
    }

    @Test
    void theFixedFileRuns() {
        Path app = Io.write(folder.resolve("app.yaml"), Io.read(APP));
        Schedlint.run("check", "-f", app, "-n", "shop", "--fix", "--kubeconfig", plane.kubeconfig())
                .succeeded();
        try {
            plane.kubectl("apply", "-n", "shop", "-f", app).succeeded();
            assertThat(plane.settle())
                    .filteredOn(pod -> !pod.at("/metadata/name").asText().equals("finished"))
                    .hasSize(3)
                    .allMatch(pod -> pod.path("spec").has("nodeName"));
        } finally {
            plane.kubectl("delete", "-n", "shop", "-f", app).succeeded();
            plane.settle();
        }
    }

    @Test
    void aClusterThatDoesNotAnswerIsStatusTwo() {
        String nowhere = Io.read(plane.kubeconfig()).replace(plane.url(), "https://127.0.0.1:" + Io.freePort());
        Result result =
                Schedlint.run("check", "-f", APP, "--kubeconfig", Io.write(folder.resolve("kubeconfig"), nowhere));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).contains("cannot read the cluster");
    }
}
