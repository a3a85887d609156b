package io.schedlint.kube.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.Json;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.testing.Io;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WatchedKindsTest {
    /** Objects of every kind, with every field that is read and some that are not. */
    private static final List<ObjectNode> SAMPLES = Stream.of("every-kind", "operators", "kueue")
            .flatMap(file ->
                    TestDocuments.objects(Io.read(Path.of("src/test/resources/snapshot/" + file + ".yaml"))).stream())
            .toList();

    static List<WatchedKind> kinds() {
        return WatchedKinds.ALL;
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void wholeStreamedAndSavedObjectsReadAlike(WatchedKind kind) throws IOException {
        List<ObjectNode> samples = SAMPLES.stream()
                .filter(sample ->
                        sample.get("kind").asText().equals(kind.servedKind().title())
                                && WatchedKinds.groupOf(sample.get("apiVersion").asText())
                                        .equals(kind.servedKind().group())
                                && kind.matters(
                                        new ObjectKey(
                                                kind.kind(),
                                                sample.at("/metadata/namespace").asText(),
                                                sample.at("/metadata/name").asText()),
                                        ClusterSettings.DEFAULTS))
                .toList();
        assertThat(samples).as("samples").isNotEmpty();
        assertThat(kind.unknownWithout()).isNotEmpty();
        for (ObjectNode sample : samples) {
            StoredObjects.Stored streamed = StoredObjects.read(kind, opened(sample));
            ObjectNode saved = StoredObjects.trimmed(kind, opened(sample));
            ClusterObject whole = kind.read(streamed.key(), Field.strict(Json.read(opened(sample))), Interner.NONE);

            assertThat(streamed.problem()).isEmpty();
            for (ClusterObject read : List.of(
                    streamed.object(), StoredObjects.read(kind, opened(saved)).object())) {
                assertThat(read)
                        .usingRecursiveComparison()
                        .ignoringFields("manifest")
                        .isEqualTo(whole);
            }
            assertThat(saved.toString()).doesNotContain("private");
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            spec{size} status{conditions{?Ready type}} | ''
            spec{shape} status{conditions{?Ready type}} | spec.size: is read, but
            spec{size} status{conditions{?Failed type}} | status.conditions: Ready is read, but
            """)
    void askingForWhatIsNotKeptIsAFaultEvenWhereTheObjectLacksIt(String kept, String problem) {
        WatchedKind widget = WatchedKind.global(new Kind("example.com", "Widget"), "widgets")
                .keeps(kept)
                .readBy((key, object, interner) -> {
                    object.get("spec").get("size").count();
                    Metadata.condition(object, "Ready");
                    return null;
                });

        String found =
                StoredObjects.read(widget, Scenario.map("metadata: {name: w}")).problem();

        assertThat(found.replaceFirst(" schedlint does not keep it.*", "")).isEqualTo(problem);
    }

    private static JsonParser opened(JsonNode object) throws IOException {
        JsonParser parser = Json.FACTORY.createParser(object.toString());
        parser.nextToken();
        return parser;
    }
}
