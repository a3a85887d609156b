package io.schedlint.report.audit;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.audit.Audit;
import io.schedlint.document.json.Json;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.kube.reports.ReportApi;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.SafeText;
import io.schedlint.workloads.Fault;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * One report for each namespace that has a fault, and one result for each workload. Nothing in a report depends on when it
 * was made or on the healthy workloads, so that it changes only with the faults.
 */
public final class PolicyReports {
    public static final int MOST_RESULTS = 200;

    /** With {@link #MOST_RESULTS}, this keeps any report under a megabyte. The limit in etcd is 1.5 MiB. */
    private static final int LONGEST_MESSAGE = 600;

    private PolicyReports() {}

    /** Returns the reports by namespace. */
    public static Map<String, ObjectNode> of(Audit audit, ReportApi api) {
        Map<String, ObjectNode> reports = new TreeMap<>();
        for (Fault fault : audit.needingAttention()) {
            ObjectNode report = reports.computeIfAbsent(fault.name().namespace(), api::emptyReport);
            ObjectNode summary = report.withObjectProperty("summary");
            summary.put(outcome(fault), summary.path(outcome(fault)).asLong() + 1);
            ArrayNode results = report.withArrayProperty("results");
            if (results.size() < MOST_RESULTS) {
                result(fault, results.addObject());
            }
        }
        return reports;
    }

    /** Returns the reports as a List that {@code kubectl apply -f} accepts. */
    public static ObjectNode list(Audit audit, ReportApi api) {
        ObjectNode list = Json.NODES.objectNode().put("apiVersion", "v1").put("kind", "List");
        list.putArray("items").addAll(of(audit, api).values());
        return list;
    }

    private static void result(Fault fault, ObjectNode result) {
        Finding main = fault.mainFinding();
        Judgement judgement = fault.judgement();
        String message = judgement.findings().stream()
                .filter(finding -> finding.severity() != Severity.NOTE)
                .map(Finding::message)
                .collect(Collectors.joining("; ", fault.state().label() + ": ", ""));
        result.put("source", "schedlint")
                .put("policy", "schedlint")
                .put("rule", main == null ? fault.state().title() : main.code().title())
                .put("category", "Scheduling")
                .put("result", outcome(fault))
                .put("severity", severity(fault))
                .put("scored", true)
                .put("message", shortened(message));
        ObjectNode resource = result.putArray("resources").addObject();
        WatchedKind known = WatchedKinds.titled(fault.name().kind());
        if (known != null) {
            resource.put("apiVersion", known.apiVersion());
        }
        AuditJson.name(fault.name(), resource);
        ObjectNode properties = result.putObject("properties")
                .put("verdict", fault.verdict().title())
                .put("state", fault.state().title())
                .put("wanted", Integer.toString(judgement.wanted()))
                .put("placed", Integer.toString(judgement.placed()));
        if (main != null && !main.hint().isEmpty()) {
            properties.put("hint", shortened(main.hint()));
        }
        if (fault.verdict() == Verdict.UNKNOWN && !fault.recorded().isEmpty()) {
            properties.put("recordedMessage", shortened(fault.recorded()));
        }
        if (fault.since() != null) {
            result.putObject("timestamp")
                    .put("seconds", fault.since().getEpochSecond())
                    .put("nanos", 0L);
        }
    }

    private static String outcome(Fault fault) {
        return switch (fault.verdict()) {
            case NEVER -> "fail";
            case WAITS -> "warn";
            case UNKNOWN -> "error";
            case SCHEDULABLE -> "pass";
        };
    }

    private static String severity(Fault fault) {
        return switch (fault.verdict()) {
            case NEVER -> "high";
            case WAITS -> "medium";
            case UNKNOWN, SCHEDULABLE -> "low";
        };
    }

    private static String shortened(String text) {
        return SafeText.line(text.length() > LONGEST_MESSAGE ? text.substring(0, LONGEST_MESSAGE) + "..." : text);
    }
}
