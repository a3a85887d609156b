package io.schedlint.cli;

import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.workload;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Schedlint;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What check calls a slip, kubectl refuses; and what it mends, kubectl takes. */
class TyposIT {
    private final ControlPlane plane = ControlPlane.shared();

    @Test
    void aMovedFieldIsAccepted(@TempDir Path folder) {
        plane.load(node("n1", "4", "", "taints: [{key: team, effect: NoSchedule}]"));
        String web = workload("Deployment", "default/web", "tolerations: [{key: team}]", "1", "");
        Path file = Io.write(folder.resolve("web.yaml"), web);
        assertThat(plane.apply(web).err()).contains("unknown field \"spec.tolerations\"");

        Result fixed = Schedlint.run("check", "-f", file, "--fix", "--kubeconfig", plane.kubeconfig());

        assertThat(fixed.succeeded().out()).contains("will run").doesNotContain("misplaced-field");
        plane.apply(Io.read(file)).succeeded();
    }

    @Test
    void aMisspeltKindIsRefusedByBoth() {
        String web = deployment("default/web", 1, "1", "").replace("Deployment", "DEPLOYMENT");
        assertThat(plane.apply(web).status()).isNotZero();

        Result result = Schedlint.runWithInput(web, "check", "-f", "-", "--kubeconfig", plane.kubeconfig());

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("did you mean Deployment?");
    }
}
