package io.schedlint.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaseRecorderIT {
    @ParameterizedTest
    @ValueSource(strings = {"gpu-nodes-left-cordoned", "update-with-no-quota-left-for-the-surge-pod"})
    void recordsWhatIsStored(String name, @TempDir Path folder) {
        CaseFile stored = CaseFile.named(name);
        String text = Io.read(stored.path());
        String authors = text.substring(0, text.indexOf("\ntruth:"));
        Path copy = Io.write(folder.resolve("case.yaml"), authors + "\ntruth: {outdated: true}\n");
        CaseFile outdated = CaseFile.read(copy);

        outdated.write(new CaseRecorder(ControlPlane.shared(), outdated).record());

        CaseFile recorded = CaseFile.read(copy);
        assertThat(Io.read(copy)).startsWith(authors).doesNotContain("outdated");
        assertThat(lastingTruth(recorded)).isEqualTo(lastingTruth(stored));
        assertThat(kindsInSnapshot(recorded)).containsExactlyInAnyOrderElementsOf(kindsInSnapshot(stored));
    }

    /** Less what varies: the version under test, what it says of preemption, and a refused pod's random name. */
    private static JsonNode lastingTruth(CaseFile file) {
        ObjectNode truth = file.content().get("truth").deepCopy();
        truth.remove("kubernetes");
        return truth.put("refusal", truth.path("refusal").asText().replaceFirst("pods \"[^\"]+\"", "pods"))
                .put("schedulerMessage", truth.path("schedulerMessage").asText().replaceFirst("\\. .*", ""));
    }

    private static List<String> kindsInSnapshot(CaseFile file) {
        return file.content()
                .get("snapshot")
                .valueStream()
                .map(object -> object.get("kind").asText())
                .toList();
    }
}
