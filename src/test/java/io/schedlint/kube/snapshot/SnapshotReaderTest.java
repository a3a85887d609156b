package io.schedlint.kube.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.devices.DeviceIndex;
import io.schedlint.document.InputException;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.Kind;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Io;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SnapshotReaderTest {
    /** Written by the first release. It must never be regenerated: such files lie in people's CI caches. */
    private static final Path FORMAT_1 = Path.of("src/test/resources/snapshot/format-1.json");

    private static final String NODE = "{\"apiVersion\": \"v1\", \"kind\": \"Node\", \"metadata\": {\"name\": \"a\"}}";

    @TempDir
    Path folder;

    @Test
    void theFirstFormatOpensAndItsDigestsStillMatchTheirManifests() {
        ClusterView view = SnapshotReader.read(FORMAT_1, ClusterSettings.DEFAULTS);
        assertThat(view.count(Kind.NODE)).isEqualTo(1);
        assertThat(view.count(Kind.POD)).isEqualTo(5);
        assertThat(view.unreadable())
                .contains(Kind.CSI_NODE)
                .containsAll(DeviceIndex.KINDS)
                .hasSize(1 + DeviceIndex.KINDS.size());
        assertThat(Bundle.objects(Io.read(FORMAT_1.resolveSibling("release.yaml")), "shop"))
                .filteredOn(Workload.class::isInstance)
                .map(Workload.class::cast)
                .hasSize(5)
                .allMatch(written -> written.template()
                        .revision()
                        .keeps(view.workload(written.key()).template().revision()));
    }

    static Stream<String> forms() {
        return Stream.of(
                NODE,
                "{\"apiVersion\": \"v1\", \"items\": [" + NODE + "], \"kind\": \"List\"}",
                "{\"kind\": \"NodeList\", \"apiVersion\": \"v1\", \"items\": [{\"metadata\": {\"name\": \"a\"}}]}",
                "{\"apiVersion\": \"v1\", \"items\": [], \"kind\": \"List\"}\n" + NODE,
                "{\"metadata\": {\"name\": \"a\"}, \"kind\": \"Node\", \"apiVersion\": \"v1\"}",
                "apiVersion: v1\r\nitems:\r\n- " + NODE + "\r\nkind: List\r\n",
                "{apiVersion: v1, kind: Service}\n---\n" + NODE);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void readsEveryFormInEveryEncoding(String text) throws IOException {
        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            Path file = Files.writeString(folder.resolve("cluster"), "\uFEFF" + text, charset);
            assertThat(SnapshotReader.read(file, ClusterSettings.DEFAULTS).count(Kind.NODE))
                    .isEqualTo(1);
        }
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            {"kind": "List", "formatVersion": 2, "items": [5]} | has snapshot format 2, and this schedlint reads format 1
            {kind: List, items: [], formatVersion: 2} | has snapshot format 2
            {"kind": "List", "items": [{"kind": "Node", | snapshot:1:44: not valid JSON: Unexpected end-of-input
            '' | contains no Kubernetes objects
            error: not logged in | contains no Kubernetes objects
            """)
    void refusesWhatIsNoWholeSnapshot(String text, String message) {
        assertThatThrownBy(() -> SnapshotReader.read(text, ClusterSettings.DEFAULTS))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
