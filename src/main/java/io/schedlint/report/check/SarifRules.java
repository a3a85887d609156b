package io.schedlint.report.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.model.result.Code;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A SARIF rule for each finding code. Its help text is its section of docs/findings.md, which is in the jar. */
final class SarifRules {
    private static final String LEVELS = "As an error, it means that the workload can never run in full; as a warning,"
            + " that it waits or cannot be judged.";

    private SarifRules() {}

    static ArrayNode all() {
        String manual = manual();
        ArrayNode rules = Json.NODES.arrayNode();
        for (Code code : Code.values()) {
            Matcher section = Pattern.compile("(?ms)^### " + code.title() + "$(.*?)(?=^#|\\z)")
                    .matcher(manual);
            String help = (section.find() ? section.group(1).strip() : code.summary() + ".")
                    + "\n\nTo waive this finding, annotate the workload with `schedlint.io/ignore: " + code.title()
                    + "`.";
            ObjectNode rule = rules.addObject().put("id", code.title());
            rule.putObject("shortDescription").put("text", code.summary());
            rule.putObject("fullDescription").put("text", code.summary() + ". " + LEVELS);
            rule.putObject("help").put("text", help).put("markdown", help);
        }
        return rules;
    }

    private static String manual() {
        try (InputStream page = Objects.requireNonNull(SarifRules.class.getResourceAsStream("findings.md"))) {
            return new String(page.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
