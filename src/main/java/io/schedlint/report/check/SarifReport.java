package io.schedlint.report.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.edit.Edit;
import io.schedlint.edit.Excerpt;
import io.schedlint.edit.UnsafeEditException;
import io.schedlint.kube.manifest.ManifestLocation;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.render.Rewrite;
import io.schedlint.render.SourceFix;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trace;
import io.schedlint.report.JudgementJson;
import io.schedlint.report.JudgementText;
import io.schedlint.report.SafeText;
import io.schedlint.report.UnreadableKindEffects;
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
        for (String gap : UnreadableKindEffects.describe(result.unreadable())) {
            notifications.addObject().put("level", "warning").set("message", message(gap));
        }
        ArrayNode results = run.put("columnKind", "utf16CodeUnits").putArray("results");
        run.putObject("properties").put("release", result.release().verdict().title());
        for (CheckedWorkload workload : result.entries()) {
            if (!workload.isClean()) {
                add(workload, results);
            }
        }
        JudgementJson.print(log, out);
    }

    private static void add(CheckedWorkload workload, ArrayNode results) {
        Judgement judgement = workload.judgement();
        Excerpt excerpt = new Excerpt(workload.origin());
        boolean first = true;
        for (Finding finding : judgement.findings()) {
            // A fix resolves all of the findings, so it is offered only with the first.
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

    private static ObjectNode result(CheckedWorkload workload, Finding finding, List<Fix> fixes, Excerpt excerpt) {
        Judgement judgement = workload.judgement();
        String name = JudgementText.name(judgement.workload());
        StringBuilder text =
                new StringBuilder(name + " " + JudgementText.outcome(judgement) + ": " + sentence(finding.message()));
        if (!finding.hint().isEmpty()) {
            text.append(" Hint: ").append(sentence(finding.hint()));
        }
        CheckedWorkload.Harm harm = workload.harm();
        if (harm != null) {
            text.append(" Cause: ").append(sentence(ChangeText.cause(harm)));
        }
        ArrayNode edits = Json.NODES.arrayNode();
        for (Fix fix : fixes) {
            Trace trace = workload.trace();
            SourceFix translated = trace == null ? null : trace.fixes().get(fix);
            String flags = translated == null ? "" : TraceText.flags(translated);
            ObjectNode edit = fix(fix, trace == null ? changes(fix, excerpt) : changes(translated));
            if (edit == null || !flags.isEmpty()) {
                text.append(" Fix: ").append(sentence(fix.description() + (flags.isEmpty() ? "" : " (" + flags + ")")));
            }
            if (edit != null) {
                edits.add(edit);
            }
        }
        ObjectNode result = Json.NODES
                .objectNode()
                .put("ruleId", finding.code().title())
                .put("ruleIndex", finding.code().ordinal())
                .put("level", (workload.isOldFault() ? Severity.NOTE : finding.severity()).title())
                .set("message", message(text.toString()));
        ObjectNode location = result.putArray("locations").addObject();
        ObjectNode physical = location.putObject("physicalLocation");
        SourceLine place = workload.placeOf(finding.field());
        physical.set("artifactLocation", artifact(place));
        physical.putObject("region").put("startLine", place.line());
        location.putArray("logicalLocations")
                .addObject()
                .put("fullyQualifiedName", name)
                .put("kind", "resource");
        ObjectNode properties = result.putObject("properties")
                .put("verdict", judgement.verdict().title());
        if (!workload.origin().template().isEmpty()) {
            properties.put("template", workload.origin().template());
        }
        BaseComparison base = workload.base();
        if (base != null) {
            Verdict earlier = base.verdict();
            result.put("baselineState", base.isWorse() || earlier == null ? "new" : "unchanged");
            properties.put("baseVerdict", earlier == null ? null : earlier.title());
        }
        return edits.isEmpty() ? result : result.set("fixes", edits);
    }

    private static String sentence(String text) {
        return text.endsWith("?") ? text : text + ".";
    }

    /** Returns null for a fix that does not edit a file. */
    private static @Nullable ObjectNode fix(Fix fix, List<ObjectNode> changes) {
        ObjectNode written = Json.NODES.objectNode().set("description", message(fix.description()));
        written.putArray("artifactChanges").addAll(changes);
        written.putObject("properties").put("rank", JudgementText.rank(fix));
        return changes.isEmpty() ? null : written;
    }

    private static List<ObjectNode> changes(Fix fix, Excerpt excerpt) {
        try {
            Excerpt.Change change = fix.patch().isEmpty() ? null : excerpt.change(fix.patch());
            return change == null ? List.of() : List.of(change(change.origin(), change.edit()));
        } catch (UnsafeEditException e) {
            return List.of();
        }
    }

    private static List<ObjectNode> changes(@Nullable SourceFix fix) {
        return (fix == null ? List.<Rewrite>of() : fix.rewrites())
                .stream()
                        .map(rewrite -> change(
                                new ManifestLocation(
                                        rewrite.file(), 0, rewrite.file().text().length(), 1, 1, ""),
                                Edit.between(rewrite.file().text(), rewrite.text(), 0)))
                        .toList();
    }

    private static ObjectNode change(ManifestLocation origin, Edit edit) {
        Position start = Position.of(origin, edit.start());
        Position end = Position.of(origin, edit.end());
        ObjectNode artifactChange =
                Json.NODES.objectNode().set("artifactLocation", artifact(SourceLine.in(origin.file(), 1)));
        ObjectNode replacement = artifactChange.putArray("replacements").addObject();
        replacement
                .putObject("deletedRegion")
                .put("startLine", start.line())
                .put("startColumn", start.column())
                .put("endLine", end.line())
                .put("endColumn", end.column());
        replacement.putObject("insertedContent").put("text", edit.replacement());
        return artifactChange;
    }

    /** In SARIF's plain text, a bracket before a parenthesis ends a link's label, and a brace starts a placeholder. */
    private static ObjectNode message(String text) {
        return Json.NODES
                .objectNode()
                .put("text", SafeText.line(text).replace("](", "] (").replaceAll("\\{(\\d+)}", "{{$1}}"));
    }

    /** The URI is relative to the working directory if possible, since that is how code hosts find the file. */
    private static ObjectNode artifact(SourceLine place) {
        Path path = place.path();
        // A file in a packaged chart is identified by its name within the chart.
        String uri = place.file().matches("\\w[\\w./-]*") ? place.file() : "stdin";
        if (path != null) {
            Path here = Path.of("").toAbsolutePath();
            Path absolute = path.toAbsolutePath().normalize();
            URI file = absolute.toUri();
            // A colon in the first path segment would be read as a URI scheme.
            uri = absolute.startsWith(here)
                    ? here.toUri().relativize(file).toASCIIString().replace(":", "%3A")
                    : file.toASCIIString();
        }
        return Json.NODES.objectNode().put("uri", uri);
    }
}
