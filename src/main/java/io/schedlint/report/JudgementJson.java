package io.schedlint.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.document.json.Patches;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of {@code workloads} in {@code -o json}, which is the same for every command. */
public final class JudgementJson {
    private JudgementJson() {}

    public static ObjectNode of(Judgement judgement) {
        return of(judgement, null);
    }

    public static ObjectNode of(Judgement judgement, @Nullable ObjectNode source) {
        ObjectKey workload = judgement.workload();
        ObjectNode entry = Json.NODES
                .objectNode()
                .put("kind", workload.kind().title())
                .put("namespace", workload.namespace())
                .put("name", workload.name());
        if (source != null) {
            entry.set("source", source);
        }
        entry.put("verdict", judgement.verdict().title())
                .put("wanted", judgement.wanted())
                .put("placed", judgement.placed())
                .put("schedulerMessage", judgement.schedulerMessage());
        for (AddedNodes added : judgement.scaleUp()) {
            entry.withArrayProperty("scaleUp")
                    .addObject()
                    .put("pool", added.pool())
                    .put("nodes", added.nodes());
        }
        add(judgement.findings(), entry.putArray("findings"));
        if (!judgement.waived().isEmpty()) {
            add(judgement.waived(), entry.putArray("waived"));
            entry.put("effectiveVerdict", judgement.effectiveVerdict().title());
        }
        ArrayNode fixes = entry.putArray("fixes");
        for (Fix fix : judgement.fixes()) {
            fixes.addObject()
                    .put("description", fix.description())
                    .put("rank", JudgementText.rank(fix))
                    .set("patch", Patches.toJson(fix.patch()));
        }
        return entry;
    }

    /** Prints indented JSON in pure ASCII, so that a terminal cannot take any of it for a control sequence. */
    public static void print(JsonNode document, Writer out) {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        try (JsonGenerator generator = Json.FACTORY.createGenerator(out)) {
            generator.setHighestNonEscapedChar(127);
            generator.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter));
            Json.write(document, generator);
            generator.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void add(List<Finding> findings, ArrayNode list) {
        for (Finding finding : findings) {
            list.addObject()
                    .put("code", finding.code().title())
                    .put("severity", finding.severity().title())
                    .put("field", finding.field())
                    .put("message", finding.message())
                    .put("hint", finding.hint());
        }
    }
}
