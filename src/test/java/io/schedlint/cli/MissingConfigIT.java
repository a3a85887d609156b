package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only someone who may read a Secret learns that it is missing, and no snapshot learns its name. */
class MissingConfigIT {
    private static final String NAMESPACE = "missing-config";

    @Test
    void theNoteNeedsTheRightToTheObjectOrADumpOfItsKind(@TempDir Path folder) throws IOException {
        ControlPlane plane = ControlPlane.shared();
        ObjectNode web = Scenario.deployment(
                1,
                "containers: [{name: main, image: app, envFrom: [{secretRef: {name: present-keys}}, {secretRef: {name: presnet-keys}}]}]");
        web.withObject("/metadata").put("namespace", NAMESPACE);
        Path manifest = Files.writeString(folder.resolve("web.json"), web.toString());
        plane.kubectl("create", "namespace", NAMESPACE).succeeded();
        plane.kubectl("create", "secret", "generic", "present-keys", "-n", NAMESPACE)
                .succeeded();
        plane.kubectl("create", "serviceaccount", "reader", "-n", NAMESPACE).succeeded();
        plane.kubectl("create", "clusterrole", NAMESPACE, "--verb=list", "--resource=nodes,pods,namespaces")
                .succeeded();
        plane.kubectl(
                        "create",
                        "clusterrolebinding",
                        NAMESPACE,
                        "--clusterrole=" + NAMESPACE,
                        "--serviceaccount=" + NAMESPACE + ":reader")
                .succeeded();
        plane.apply(web.toString().replace("web", "stored")).succeeded();
        String snapshot = InProcess.run("snapshot --kubeconfig", plane.kubeconfig())
                .succeeded()
                .out();
        String dump = plane.kubectl("get", "namespaces,secrets", "-A", "-o", "json")
                .succeeded()
                .out();

        assertThat(notes(manifest, "--kubeconfig", plane.kubeconfig()))
                .singleElement()
                .asString()
                .contains("Secret presnet-keys");
        assertThat(notes(manifest, "--kubeconfig", plane.kubeconfigOf(NAMESPACE, "reader")))
                .isEmpty();
        assertThat(notes(manifest, "--snapshot", Files.writeString(folder.resolve("dump.json"), dump)))
                .singleElement()
                .asString()
                .contains("did you mean present-keys?");
        assertThat(notes(manifest, "--snapshot", Files.writeString(folder.resolve("snapshot.json"), snapshot)))
                .isEmpty();
        assertThat(snapshot).contains("stored").doesNotContain("-keys");
    }

    @AfterEach
    void clear() {
        ControlPlane.shared().reset();
    }

    private static List<String> notes(Path manifest, String option, Path cluster) {
        return InProcess.run("check -o json -f", manifest, option, cluster)
                .succeeded()
                .json()
                .at("/workloads/0/findings")
                .valueStream()
                .filter(finding -> finding.get("code").asText().equals("config-missing"))
                .map(JsonNode::toString)
                .toList();
    }
}
