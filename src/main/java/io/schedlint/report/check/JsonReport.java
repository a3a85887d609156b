package io.schedlint.report.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.kube.manifest.ManifestLocation;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.report.JudgementJson;
import io.schedlint.report.UnreadableKindEffects;
import java.io.PrintWriter;
import java.util.List;

/** {@code -o json}. */
public final class JsonReport {
    private JsonReport() {}

    public static void print(CheckResult result, PrintWriter out) {
        ObjectNode report = Json.NODES.objectNode();
        ArrayNode workloads = report.putArray("workloads");
        for (CheckedWorkload workload : result.workloads()) {
            ManifestLocation origin = workload.origin();
            ObjectNode source = Json.NODES
                    .objectNode()
                    .put("file", workload.lead().file())
                    .put("line", workload.lead().line());
            if (!origin.template().isEmpty()) {
                source.put("template", origin.template());
            }
            workloads.add(TraceJson.add(workload, JudgementJson.of(workload.judgement(), source)));
        }
        report.set(
                "release",
                JudgementJson.of(result.release()).remove(List.of("kind", "namespace", "name", "schedulerMessage")));
        result.unreadable()
                .forEach((kind, reason) -> report.withArrayProperty("unreadable")
                        .addObject()
                        .put("kind", WatchedKinds.distinctTitle(kind))
                        .put("reason", reason)
                        .put("unknown", UnreadableKindEffects.consequence(kind)));
        JudgementJson.print(report, out);
    }
}
