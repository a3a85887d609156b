package io.schedlint.kube.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.kube.api.Connection;
import io.schedlint.model.settings.Settings;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.OwnChart;
import io.schedlint.testing.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;

class AutoscalerStatusIT {
    private static final String NARROW_ROLE = """
        apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: status, namespace: kube-system},
        rules: [{apiGroups: [''], resources: [configmaps], resourceNames: [cluster-autoscaler-status], verbs: [list, watch]}]""";

    @Test
    void isFoundInAnyNamespaceOrElseWhereTheRoleMayLook() {
        try (ControlPlane plane = ControlPlane.start()) {
            OwnChart.installRights(plane);
            plane.apply(Scenario.autoscalerStatus("kube-system", "usual", 1, 3).toString())
                    .succeeded();
            plane.apply(Scenario.autoscalerStatus("default", "elsewhere", 1, 3).toString())
                    .succeeded();

            assertThat(groups(plane)).containsExactlyInAnyOrder("usual", "elsewhere");

            narrowTheRole(plane);

            assertThat(groups(plane)).containsExactly("usual");
        }
    }

    private static void narrowTheRole(ControlPlane plane) {
        ObjectNode role = OwnChart.object("ClusterRole");
        role.withArrayProperty("rules")
                .removeIf(rule -> rule.at("/resources/0").asText().equals("configmaps"));
        plane.apply(role.toString()).succeeded();
        plane.apply(Scenario.map(NARROW_ROLE).toString()).succeeded();
        String account = OwnChart.NAME + ":" + OwnChart.NAME;
        plane.kubectl(
                        "-n",
                        "kube-system",
                        "create",
                        "rolebinding",
                        "status",
                        "--role=status",
                        "--serviceaccount=" + account)
                .succeeded();
        Io.await("the narrower role")
                .until(() -> plane.kubectl(
                                "auth",
                                "can-i",
                                "list",
                                "configmaps/cluster-autoscaler-status",
                                "-A",
                                "--as=system:serviceaccount:" + account)
                        .out()
                        .startsWith("no"));
    }

    private static List<String> groups(ControlPlane plane) {
        try (Connection connection = Connection.open(plane.kubeconfigOf(OwnChart.NAME, OwnChart.NAME), null);
                LiveView live = LiveView.start(connection, Settings.DEFAULTS)) {
            Io.await("a whole view")
                    .until(() -> live.state() == ViewSource.State.CURRENT
                            && live.view().unreadable().isEmpty());
            return live.view().pools().stream().map(Pool::name).toList();
        }
    }
}
