package io.schedlint.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.node.Taint;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.Mode;
import io.schedlint.model.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsFileTest {
    @Test
    void anEmptyFileHasTheDefaults() {
        assertThat(SettingsFile.parse("# nothing\n", "c.yaml")).isEqualTo(Settings.DEFAULTS);
    }

    @ParameterizedTest
    @CsvSource({"off, OFF", "\"off\", OFF", "Enforce, ENFORCE"})
    void readsAModeWithOrWithoutQuotes(String written, Mode mode) {
        assertThat(SettingsFile.parse("defaultMode: " + written, "c.yaml").defaultMode())
                .isEqualTo(mode);
    }

    @Test
    void readsAPool() {
        Settings settings = SettingsFile.parse("""
                exemptNamespaces: []
                provisioning: gke-autopilot
                nodePools:
                  - name: gpu
                    maxNodes: 4
                    labels: {pool: gpu}
                    taints: [{key: dedicated, value: gpu, effect: NoSchedule}]
                    allocatable: {cpu: 16}
                """, "c.yaml");
        assertThat(settings.exemptNamespaces()).isEmpty();
        assertThat(settings.cluster().provisioning()).isEqualTo(ClusterSettings.Provisioning.GKE_AUTOPILOT);
        assertThat(settings.cluster().nodePools())
                .containsExactly(new DeclaredPool(
                        "gpu",
                        4,
                        Map.of("pool", "gpu"),
                        List.of(new Taint("dedicated", "gpu", "NoSchedule")),
                        Resources.of(Map.of("cpu", Quantity.of(16)))));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            defualtMode: warn | c.yaml:1:1: defualtMode: unknown key; did you mean defaultMode?
            node_pools: [] | c.yaml:1:1: node_pools: unknown key; did you mean nodePools?
            audit: {colour: red} | c.yaml:1:9: audit.colour: unknown key; the keys here are intervalSeconds, writeReports, exposeReport
            nodePools: [{name: a, maxNode: 1}] | c.yaml:1:23: nodePools[0].maxNode: unknown key; did you mean maxNodes?
            nodePools: [{name: a}] | c.yaml:1:13: nodePools[0].maxNodes: is missing
            defaultMode: loud | c.yaml:1:1: defaultMode: must be one of off, audit, warn, enforce, strict, not "loud"
            reviewBudgetMillis: 0 | c.yaml:1:1: reviewBudgetMillis: must be 1 or more, not 0
            exemptUsers: root | c.yaml:1:1: exemptUsers: must be a list, not "root"
            {events: true, events: false} | c.yaml:1:16: events is set twice
            """)
    void namesWhatIsWrong(String text, String message) {
        assertThatThrownBy(() -> SettingsFile.parse(text, "c.yaml")).hasMessage(message);
    }

    @Test
    void theManualsExampleSetsEveryKey() throws IOException {
        String page = Files.readString(Path.of("docs/reference/settings.md"));
        String example = page.split("```yaml\n", 2)[1].split("```", 2)[0];
        assertThat(SettingsFile.parse(example, "example").cluster().nodePools()).isNotEmpty();
        Stream.of(Settings.class, Settings.Audit.class, ClusterSettings.class)
                .flatMap(type -> Stream.of(type.getRecordComponents()))
                .map(component -> component.getName())
                .filter(key -> !key.equals("cluster"))
                .forEach(key -> assertThat(page).contains(key + "`").contains(key + ":"));
    }
}
