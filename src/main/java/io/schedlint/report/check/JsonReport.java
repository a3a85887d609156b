package io.schedlint.report.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.json.Json;
import io.schedlint.kube.manifest.Origin;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.report.Gaps;
import io.schedlint.report.JudgementJson;
import java.io.PrintWriter;
import java.util.List;

/** {@code -o json}. */
public final class JsonReport {
    private JsonReport() {}

    public static void print(CheckResult result, PrintWriter out) {
        ObjectNode report = Json.NODES.objectNode();
        ArrayNode workloads = report.putArray("workloads");
        for (Checked workload : result.workloads()) {
            Origin origin = workload.origin();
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
                        .put("unknown", Gaps.consequence(kind)));
        JudgementJson.print(report, out);
    }
}
