package io.schedlint.report.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.kube.access.Destination;
import io.schedlint.model.Moment;
import io.schedlint.testing.Io;
import io.schedlint.workloads.WorkloadName;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditSourceTest {
    private static final WorkloadName WEB = new WorkloadName("Rollout", "shop", "web");

    @Test
    void aClusterGoesByItsContextAndAPodsByItsAddressOrItsGivenName(@TempDir Path folder) {
        Path file = Io.write(folder.resolve("config"), """
                current-context: prod eu
                contexts: [{name: prod eu, context: {cluster: prod}}]
                clusters: [{name: prod, cluster: {server: "https://me:secret@k8s.example:6443/path"}}]
                """);
        AuditSource byFile = AuditSource.cluster("", Destination.find(file, null, Map.of()));
        Destination inPod =
                Destination.find(null, null, Map.of("HOME", folder.toString(), "KUBERNETES_SERVICE_HOST", "10.96.0.1"));

        assertThat(byFile.title()).isEqualTo("cluster prod eu (k8s.example:6443)");
        assertThat(byFile.explainCommand(WEB)).isEqualTo("schedlint explain rollout/web -n shop '--context=prod eu'");
        assertThat(AuditSource.cluster("", inPod).title()).isEqualTo("the cluster at 10.96.0.1");
        assertThat(AuditSource.cluster("prod", inPod).title()).isEqualTo("cluster prod (10.96.0.1)");
        assertThat(AuditSource.cluster("prod", inPod).kubectl()).isEqualTo(Kubectl.PLAIN);
    }

    @Test
    void aSnapshotGoesByItsFilesNameAlone() {
        assertThat(AuditSource.snapshot(Path.of("/home/me/prod.json"), Moment.UNKNOWN)
                        .explainCommand(WEB))
                .isEqualTo("schedlint explain rollout/web -n shop --snapshot=prod.json");
    }
}
