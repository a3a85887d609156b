package io.schedlint.cli;

import io.schedlint.audit.Audit;
import io.schedlint.cli.options.ClusterOptions;
import io.schedlint.cli.options.ColorOption;
import io.schedlint.cli.options.ExitStatus;
import io.schedlint.cli.options.FailOnOption;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.InputException;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.reports.ReportApi;
import io.schedlint.kube.usage.NodeUse;
import io.schedlint.model.Kind;
import io.schedlint.model.NearMiss;
import io.schedlint.model.policy.Namespace;
import io.schedlint.report.JudgementJson;
import io.schedlint.report.audit.AuditJson;
import io.schedlint.report.audit.AuditText;
import io.schedlint.report.audit.PolicyReports;
import io.schedlint.report.page.AuditPage;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "audit",
        description = "Lists the workloads that are stuck now, or would be stuck after a restart.",
        footer = {
            "",
            "Examples:",
            "  schedlint audit",
            "  schedlint audit -o html > audit.html",
            "  schedlint audit -n shop --fail-on waits"
        })
final class AuditCommand implements Callable<Integer> {
    /** Spelled as on the command line, for the help and for completion. */
    enum Format {
        text,
        json,
        html,
        policyreport,
        openreports
    }

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "Audit only this namespace. Default: all namespaces.")
    @Nullable
    String namespace;

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Audit all namespaces, even if -n is given.")
    boolean allNamespaces;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (the default), json, html, policyreport or openreports.")
    Format format = Format.text;

    @Mixin
    FailOnOption failOn;

    @Mixin
    ClusterOptions cluster;

    @Mixin
    ColorOption color;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        ClusterView view;
        NodeUse use;
        try (Connection live = cluster.borrowConnection()) {
            view = ClusterCommands.load(cluster, live, allNamespaces ? null : namespace);
            use = NodeUse.of(view, live);
        }
        Audit audit = Audit.of(
                view,
                use,
                cluster.settings(),
                allNamespaces ? null : namespace,
                view.moment().orElse(Instant.now()));
        String scope = audit.namespace();
        List<String> known = view.list(Kind.NAMESPACE, Namespace.class).stream()
                .map(Namespace::name)
                .toList();
        if (scope != null && audit.workloads() == 0 && !known.isEmpty() && !known.contains(scope)) {
            throw new InputException("there is no namespace " + scope + NearMiss.suggestion(scope, known));
        }
        PrintWriter out = spec.commandLine().getOut();
        switch (format) {
            case text -> AuditText.print(audit, out, color.palette());
            case json -> JudgementJson.print(AuditJson.of(audit.withFixes(view)), out);
            case html -> out.print(AuditPage.of(audit.withFixes(view), ClusterCommands.origin(cluster, view)));
            case policyreport -> JudgementJson.print(PolicyReports.list(audit, ReportApi.POLICY_REPORT), out);
            case openreports -> JudgementJson.print(PolicyReports.list(audit, ReportApi.OPEN_REPORTS), out);
        }
        return audit.reaches(failOn.level()) ? ExitStatus.FAILED : ExitStatus.FINE;
    }
}
