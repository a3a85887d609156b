package io.schedlint.kube.reports;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import java.util.List;

/** The two API groups that define the same report. schedlint installs neither. */
public enum ReportApi {
    POLICY_REPORT("wgpolicyk8s.io/v1alpha2", "PolicyReport", "policyreports"),
    OPEN_REPORTS("openreports.io/v1alpha1", "Report", "reports");

    static final String NAME = "schedlint";
    static final String MANAGED_BY = "app.kubernetes.io/managed-by";

    private final String apiVersion;
    private final String kind;
    private final String plural;

    ReportApi(String apiVersion, String kind, String plural) {
        this.apiVersion = apiVersion;
        this.kind = kind;
        this.plural = plural;
    }

    public ObjectNode emptyReport(String namespace) {
        ObjectNode report =
                Json.NODES.objectNode().put("apiVersion", apiVersion).put("kind", kind);
        report.putObject("metadata")
                .put("name", NAME)
                .put("namespace", namespace)
                .putObject("labels")
                .put(MANAGED_BY, NAME);
        ObjectNode summary = report.putObject("summary");
        List.of("pass", "fail", "warn", "error", "skip").forEach(outcome -> summary.put(outcome, 0L));
        return report;
    }

    String groupPath() {
        return "/apis/" + apiVersion;
    }

    String listPath() {
        return groupPath() + "/" + plural + "?labelSelector=" + MANAGED_BY + "%3D" + NAME
                + "&fieldSelector=metadata.name%3D" + NAME;
    }

    String collectionPath(String namespace) {
        return groupPath() + "/namespaces/" + namespace + "/" + plural;
    }
}
