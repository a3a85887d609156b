package io.schedlint.report.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Verdict;
import io.schedlint.render.Coverage;
import io.schedlint.report.JudgementJson;
import io.schedlint.report.UnreadableKindEffects;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;

/** {@code -o json}. */
public final class JsonReport {
    private JsonReport() {}

    public static void print(CheckResult result, PrintWriter out) {
        ObjectNode report = Json.NODES.objectNode();
        CheckResult.Base base = result.base();
        report.putArray("workloads").addAll(entries(result.workloads().stream()));
        report.putArray("affected").addAll(entries(result.affected().stream().filter(CheckedWorkload::isNewFault)));
        ObjectNode release =
                JudgementJson.of(result.release()).remove(List.of("kind", "namespace", "name", "schedulerMessage"));
        report.set("release", release);
        if (base != null) {
            add(base.release(), release);
            report.putArray("alreadyAffected")
                    .addAll(entries(result.affected().stream().filter(CheckedWorkload::isOldFault)));
        }
        Coverage coverage = result.coverage();
        if (coverage != null) {
            report.set("gitops", TraceJson.coverage(coverage));
        }
        result.unreadable()
                .forEach((kind, reason) -> report.withArrayProperty("unreadable")
                        .addObject()
                        .put("kind", WatchedKinds.distinctTitle(kind))
                        .put("reason", reason)
                        .put("unknown", UnreadableKindEffects.consequence(kind)));
        JudgementJson.print(report, out);
    }

    private static List<ObjectNode> entries(Stream<CheckedWorkload> workloads) {
        return workloads.map(JsonReport::entry).toList();
    }

    private static ObjectNode entry(CheckedWorkload workload) {
        ObjectNode source = Json.NODES
                .objectNode()
                .put("file", workload.lead().file())
                .put("line", workload.lead().line());
        if (!workload.origin().template().isEmpty()) {
            source.put("template", workload.origin().template());
        }
        ObjectNode entry = TraceJson.add(workload, JudgementJson.of(workload.judgement(), source));
        CheckedWorkload.Harm harm = workload.harm();
        if (harm != null) {
            ObjectKey cause = harm.cause().key();
            entry.putObject("cause")
                    .put("kind", cause.kind().title())
                    .put("namespace", cause.namespace())
                    .put("name", cause.name())
                    .put("deleted", harm.cause().isDeleted());
        }
        BaseComparison base = workload.base();
        if (base != null) {
            add(base, entry);
        }
        return entry;
    }

    private static void add(BaseComparison base, ObjectNode entry) {
        Verdict verdict = base.verdict();
        entry.put("baseVerdict", verdict == null ? null : verdict.title()).put("worse", base.isWorse());
    }
}
