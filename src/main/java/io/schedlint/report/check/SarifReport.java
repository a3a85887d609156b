package io.schedlint.report.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.edit.Excerpt;
import io.schedlint.kube.edit.UnsafeEditException;
import io.schedlint.kube.json.Json;
import io.schedlint.kube.manifest.Origin;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.report.Gaps;
import io.schedlint.report.JudgementJson;
import io.schedlint.report.JudgementText;
import io.schedlint.report.SafeText;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code -o sarif}: SARIF 2.1.0, with a result for each finding. */
public final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private SarifReport() {}

    public static void print(CheckResult result, String version, PrintWriter out) {
        ObjectNode log = Json.NODES.objectNode().put("$schema", SCHEMA).put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject();
        run.putObject("tool")
                .putObject("driver")
                .put("name", "schedlint")
                .put("version", version)
                .set("rules", SarifRules.all());
        ArrayNode notifications = run.putArray("invocations")
                .addObject()
                .put("executionSuccessful", true)
                .putArray("toolExecutionNotifications");
        for (String gap : Gaps.describe(result.unreadable())) {
            notifications.addObject().put("level", "warning").set("message", message(gap));
        }
        ArrayNode results = run.put("columnKind", "utf16CodeUnits").putArray("results");
        run.putObject("properties").put("release", result.release().verdict().title());
        for (Checked workload : result.entries()) {
            if (!workload.isClean()) {
                add(workload, results);
            }
        }
        JudgementJson.print(log, out);
    }

    private static void add(Checked workload, ArrayNode results) {
        Judgement judgement = workload.judgement();
        Excerpt excerpt = new Excerpt(workload.origin());
        boolean first = true;
        for (Finding finding : judgement.findings()) {
            // One fix cures every cause, so it is offered once.
            results.add(result(workload, finding, first ? judgement.fixes() : List.of(), excerpt));
            first = false;
        }
        for (Finding finding : judgement.waived()) {
            // GitHub ignores suppressions, and would fail a pull request on the finding's own level.
            ObjectNode waived = result(workload, finding, List.of(), excerpt).put("level", "note");
            ObjectNode message = waived.withObjectProperty("message");
            message.put("text", "Waived: " + message.path("text").asText());
            waived.putArray("suppressions")
                    .addObject()
                    .put("kind", "inSource")
                    .put("justification", "schedlint.io/ignore");
            results.add(waived);
        }
    }

    private static ObjectNode result(Checked workload, Finding finding, List<Fix> fixes, Excerpt excerpt) {
        Judgement judgement = workload.judgement();
        String name = JudgementText.name(judgement.workload());
        StringBuilder text =
                new StringBuilder(name + " " + JudgementText.outcome(judgement) + ": " + sentence(finding.message()));
        if (!finding.hint().isEmpty()) {
            text.append(" Hint: ").append(sentence(finding.hint()));
        }
        ArrayNode edits = Json.NODES.arrayNode();
        for (Fix fix : fixes) {
            ObjectNode edit = fix(fix, excerpt);
            if (edit == null) {
                text.append(" Fix: ").append(sentence(fix.description()));
            } else {
                edits.add(edit);
            }
        }
        ObjectNode result = Json.NODES
                .objectNode()
                .put("ruleId", finding.code().title())
                .put("ruleIndex", finding.code().ordinal())
                .put("level", finding.severity().title())
                .set("message", message(text.toString()));
        ObjectNode location = result.putArray("locations").addObject();
        ObjectNode physical = location.putObject("physicalLocation");
        physical.set("artifactLocation", artifact(workload.origin()));
        physical.putObject("region").put("startLine", excerpt.lineOf(finding.field()));
        location.putArray("logicalLocations")
                .addObject()
                .put("fullyQualifiedName", name)
                .put("kind", "resource");
        ObjectNode properties = result.putObject("properties")
                .put("verdict", judgement.verdict().title());
        if (!workload.origin().template().isEmpty()) {
            properties.put("template", workload.origin().template());
        }
        return edits.isEmpty() ? result : result.set("fixes", edits);
    }

    private static String sentence(String text) {
        return text.endsWith("?") ? text : text + ".";
    }

    /** Null for one that is no edit of the file. */
    private static @Nullable ObjectNode fix(Fix fix, Excerpt excerpt) {
        if (fix.patch().isEmpty()) {
            return null;
        }
        Excerpt.Change change;
        try {
            change = excerpt.change(fix.patch());
        } catch (UnsafeEditException e) {
            return null;
        }
        Position start = Position.of(change.origin(), change.edit().start());
        Position end = Position.of(change.origin(), change.edit().end());
        ObjectNode written = Json.NODES.objectNode().set("description", message(fix.description()));
        ObjectNode artifactChange =
                written.putArray("artifactChanges").addObject().set("artifactLocation", artifact(change.origin()));
        ObjectNode replacement = artifactChange.putArray("replacements").addObject();
        replacement
                .putObject("deletedRegion")
                .put("startLine", start.line())
                .put("startColumn", start.column())
                .put("endLine", end.line())
                .put("endColumn", end.column());
        replacement.putObject("insertedContent").put("text", change.edit().replacement());
        written.putObject("properties").put("rank", JudgementText.rank(fix));
        return written;
    }

    /** In SARIF's plain text, a bracket before a parenthesis ends a link's label, and a brace starts a placeholder. */
    private static ObjectNode message(String text) {
        return Json.NODES
                .objectNode()
                .put("text", SafeText.line(text).replace("](", "] (").replaceAll("\\{(\\d+)}", "{{$1}}"));
    }

    /** Relative to the working folder where it can be, since that is how code hosts find the file. */
    private static ObjectNode artifact(Origin origin) {
        Path path = origin.file().path();
        String uri = "stdin";
        if (path != null) {
            Path here = Path.of("").toAbsolutePath();
            Path absolute = path.toAbsolutePath().normalize();
            URI file = absolute.toUri();
            // A colon in the first name would read as a scheme.
            uri = absolute.startsWith(here)
                    ? here.toUri().relativize(file).toASCIIString().replace(":", "%3A")
                    : file.toASCIIString();
        }
        return Json.NODES.objectNode().put("uri", uri);
    }
}
