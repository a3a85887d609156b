package io.schedlint.kube.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.settings.ClusterSettings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AutoscalerStatusesTest {
    @ParameterizedTest
    @ValueSource(strings = {"""
        time: 2026-01-02 15:04:05.123456789 +0000 UTC
        autoscalerStatus: Running
        nodeGroups:
        - name: gpu
          health: {nodeCounts: {registered: {total: 1}}, cloudProviderTarget: 2, minSize: 0, maxSize: 5}
        """, """
        Cluster-autoscaler status at 2026-01-02 15:04:05 +0000 UTC:
        Cluster-wide:
          Health:      Healthy (ready=9 unready=0 registered=9 longUnregistered=0)

        NodeGroups:
          Name:        gpu
          Health:      Healthy (ready=1 registered=1 longUnregistered=0 cloudProviderTarget=2 (minSize=0, maxSize=5))
          ScaleUp:     InProgress (ready=1 cloudProviderTarget=2)
        """})
    void readsTheAutoscalersStatusInBothFormats(String text) {
        AutoscalerStatus status = AutoscalerStatuses.read(ClusterSettings.DEFAULTS.autoscalerStatus(), text);
        assertThat(status.groups())
                .containsExactly(new AutoscalerStatus.Group("gpu", 2, 5, 1, AutoscalerStatus.Health.HEALTHY));
        assertThat(status.understood()).isTrue();
        assertThat(AutoscalerStatuses.read(status.key(), AutoscalerStatuses.rewrite(status)))
                .isEqualTo(status);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "autoscalerStatus: Initializing",
                "Cluster-autoscaler status at now:\nInitializing",
                "\t{",
                "nodeGroups: [{name: a}]"
            })
    void anyOtherStatusIsNotUnderstood(String text) {
        assertThat(AutoscalerStatuses.read(ClusterSettings.DEFAULTS.autoscalerStatus(), text)
                        .understood())
                .isFalse();
    }
}
