package io.schedlint.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.Io;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** Of two verdicts that a recording allows, the one that a documented rule chooses (model-labelled). */
record Pin(String verdict, String rule, String reason) {
    static final Path FILE = Path.of("src/test/resources/corpus/pins.yaml");

    /** By the case's name. A case under two rules throws. */
    static Map<String, Pin> all() {
        return TestDocuments.objects(Io.read(FILE))
                .get(0)
                .valueStream()
                .flatMap(group -> group.get("cases")
                        .propertyStream()
                        .map(each -> Map.entry(each.getKey(), of(group, each.getValue()))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static Pin of(JsonNode group, JsonNode reason) {
        return new Pin(group.get("verdict").asText(), group.get("rule").asText(), reason.asText());
    }
}
