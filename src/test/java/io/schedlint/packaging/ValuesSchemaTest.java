package io.schedlint.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import io.schedlint.config.SettingsFile;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.testing.Io;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** The chart's schema takes the settings that the program takes, and no others. Both are asked about the same files. */
class ValuesSchemaTest {
    private static final JsonNode SCHEMA = TestDocuments.parse(Io.read(Path.of("deploy/values.schema.json")));
    private static final JsonSchema VALIDATOR =
            JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(SCHEMA);
    private static final JsonNode EXAMPLE = TestDocuments.objects(Io.read(Path.of("docs/reference/settings.md"))
                    .split("```yaml\n", 2)[1]
                    .split("```", 2)[0])
            .get(0);
    private static final String UNKNOWN_KEY = "qqqqqqqqqq";
    private static final JsonNode KINDS_OF_VALUE = TestDocuments.parse("""
            {"all": [null, true, false, -1, 0, 1, 0.5, 3000000000, "", "word", "7", "2Gi", "2GB", [], ["word"], [1], {}]}
            """).get("all");

    private final List<String> differences = new ArrayList<>();

    @Test
    void theSchemaAndTheProgramAgreeOnEveryChangeToTheManualsExample() {
        assertThat(complaint(EXAMPLE)).isEmpty();
        assertThat(violations(EXAMPLE)).isEmpty();

        vary(JsonPointer.empty());

        assertThat(differences).isEmpty();
    }

    private void vary(JsonPointer place) {
        JsonNode value = EXAMPLE.at(place);
        if (value.isArray() && !value.isEmpty()) {
            tryValues(place.appendIndex(0));
        } else if (value.isObject()) {
            for (String key : keysToTry(place)) {
                tryValues(place.appendProperty(key));
            }
        }
    }

    /** Those that the program lists when it meets an unknown one, and all that the schema has anywhere. */
    private static Set<String> keysToTry(JsonPointer place) {
        Set<String> keys = new TreeSet<>(Set.of(UNKNOWN_KEY));
        String[] parts =
                complaint(with(place.appendProperty(UNKNOWN_KEY), Json.tree(1))).split("the keys here are ");
        if (parts.length > 1) {
            keys.addAll(List.of(parts[1].split(", ")));
            SCHEMA.get("definitions")
                    .findValues("properties")
                    .forEach(properties -> properties.fieldNames().forEachRemaining(keys::add));
        }
        return keys;
    }

    private void tryValues(JsonPointer place) {
        List<JsonNode> values = new ArrayList<>();
        KINDS_OF_VALUE.forEach(values::add);
        SCHEMA.get("definitions").findValues("enum").forEach(choices -> choices.forEach(values::add));
        for (JsonNode value : values) {
            JsonNode settings = with(place, value);
            String complaint = complaint(settings);
            if (complaint.isEmpty() != violations(settings).isEmpty()) {
                differences.add(place + " = " + value + ": only the "
                        + (complaint.isEmpty() ? "schema refuses it" : "program refuses it: " + complaint));
                break;
            }
        }
        vary(place);
    }

    private static JsonNode with(JsonPointer place, JsonNode value) {
        JsonNode copy = EXAMPLE.deepCopy();
        JsonNode holder = copy.at(place.head());
        if (holder instanceof ArrayNode list) {
            list.set(0, value);
        } else {
            ((ObjectNode) holder).set(place.last().getMatchingProperty(), value);
        }
        return copy;
    }

    private static Set<ValidationMessage> violations(JsonNode settings) {
        return VALIDATOR.validate(Json.NODES.objectNode().set("config", settings));
    }

    private static String complaint(JsonNode settings) {
        try {
            SettingsFile.parse(settings.toString(), "settings");
            return "";
        } catch (InputException e) {
            return e.getMessage();
        }
    }
}
