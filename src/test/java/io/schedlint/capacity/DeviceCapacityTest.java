package io.schedlint.capacity;

import static io.schedlint.testing.Gpus.cluster;
import static io.schedlint.testing.Gpus.held;
import static io.schedlint.testing.Gpus.object;
import static io.schedlint.testing.Gpus.selectors;
import static io.schedlint.testing.Gpus.slice;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Scenario;
import org.junit.jupiter.api.Test;

class DeviceCapacityTest {
    @Test
    void countsEachClassByWhatIsTakenAndWhatCouldBeHad() {
        Scenario scenario = cluster("a 4*h100; b 2*t4; c 8*t4 cordoned")
                .with(held("one", "other", "a-h100", 0))
                .with(object("DeviceClass", "large", "spec: {" + selectors("@.model == 'h100'") + "}"));
        assertThat(DeviceCapacity.of(scenario.view()))
                .containsExactly(
                        new DeviceCapacity("gpu", 14, 3, 1, 5, 3, true),
                        new DeviceCapacity("large", 4, 1, 1, 3, 3, true));
    }

    @Test
    void partitionsMakeTheCountsRough() {
        Scenario scenario =
                cluster("a").with(slice("p", "nodeName: a", 2, "t4", "consumesCounters: [{counterSet: card}]"));
        assertThat(DeviceCapacity.of(scenario.view())).containsExactly(new DeviceCapacity("gpu", 2, 1, 0, 2, 2, false));
    }

    @Test
    void aClusterWithoutClassesHasNoRows() {
        assertThat(DeviceCapacity.of(Scenario.nodes("a").view())).isEmpty();
    }
}
