package io.schedlint.cli;

import io.schedlint.advice.text.Prose;
import io.schedlint.audit.Audit;
import io.schedlint.cli.options.ColorOption;
import io.schedlint.cli.options.ExitStatus;
import io.schedlint.cli.options.LoopbackPair;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.InputException;
import io.schedlint.model.Kind;
import io.schedlint.model.settings.Settings;
import io.schedlint.report.audit.Kubectl;
import io.schedlint.report.page.AuditPage;
import io.schedlint.rightsize.Rightsizing;
import io.schedlint.rightsize.UsageReadings;
import io.schedlint.server.ListenAddresses;
import io.schedlint.server.Samples;
import io.schedlint.server.Samples.Sample;
import io.schedlint.server.ServerOptions;
import io.schedlint.server.WebhookServer;
import io.schedlint.server.tls.Certificates;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Shows the webhook at work on a built-in sample cluster. Needs no Kubernetes.")
final class DemoCommand implements Callable<Integer> {
    private static final String LOOPBACK = "127.0.0.1";
    /** The JVM is cold, and the machine may be busy building. */
    private static final int BUDGET_MILLIS = 20_000;

    /** A few hours after the sample cluster's problems began. */
    private static final Instant SAMPLE_TIME = Instant.parse("2025-11-03T11:30:00Z");

    @Mixin
    ColorOption color;

    @Spec
    CommandSpec command;

    @Override
    public Integer call() {
        PrintWriter out = command.commandLine().getOut();
        ClusterView cluster = Samples.cluster();
        LoopbackPair pair = LoopbackPair.write();
        int status;
        try (Certificates certificates = pair.open()) {
            ListenAddresses listening = new ListenAddresses(LOOPBACK, 0, LOOPBACK, 0, null);
            ServerOptions options = new ServerOptions(settings(), cluster, null, null, certificates, listening);
            status = WebhookServer.serveDuring(options, port -> {
                URI webhook = URI.create("https://" + LOOPBACK + ":" + port + "/validate");
                introduce(out, webhook, cluster);
                applySamples(out, new DemoKubectl(webhook, pair.certificate(), out, color.palette()));
            });
        }
        if (status == ExitStatus.FINE) {
            conclude(out, cluster);
        }
        return status;
    }

    private static void introduce(PrintWriter out, URI webhook, ClusterView cluster) {
        out.printf(
                "The webhook is listening on %s, with a sample cluster of %d nodes and %d pods.%n",
                webhook, cluster.count(Kind.NODE), cluster.podCount());
        out.println(
                "Each manifest is sent to the webhook as the API server would send it. This is what kubectl would print.");
    }

    private void applySamples(PrintWriter out, DemoKubectl kubectl) {
        for (Sample sample : Samples.manifests()) {
            out.println();
            out.println(color.palette().dim("# " + sample.warnings()));
            kubectl.apply(sample);
            out.flush();
        }
    }

    private static void conclude(PrintWriter out, ClusterView cluster) {
        Audit audit = Audit.of(cluster, Settings.DEFAULTS, null, SAMPLE_TIME).withFixes(cluster);
        out.println();
        out.println("schedlint audit checks what already runs in the sample cluster, and finds "
                + Prose.count(audit.faults().size(), "problem") + ". Open its report in a browser:");
        out.println("  " + save(AuditPage.of(audit, Kubectl.PLAIN)));
        out.println();
        out.println("Next, try your own cluster. You need not install anything in it: schedlint check -f app.yaml");
        Rightsizing.of(UsageReadings.sampled(cluster), null, step -> {}).unblocks().stream()
                .findFirst()
                .ifPresent(unblock -> out.println(
                        "schedlint rightsize finds resources that are requested but not used. In the sample cluster, "
                                + unblock.sentence() + "."));
    }

    /** The default settings, with a longer time budget and no periodic audit. */
    private static Settings settings() {
        Settings usual = Settings.DEFAULTS;
        return new Settings(
                usual.defaultMode(),
                usual.exemptNamespaces(),
                usual.exemptUsers(),
                usual.exemptGroups(),
                usual.controllerUsers(),
                usual.reconcilerFieldManagers(),
                usual.reconcilerUsers(),
                usual.revealOtherNamespaces(),
                BUDGET_MILLIS,
                usual.staleAfterSeconds(),
                usual.events(),
                new Settings.Audit(0, false, false),
                usual.cluster());
    }

    private static Path save(String page) {
        try {
            return Files.writeString(Files.createTempFile("schedlint-audit-", ".html"), page);
        } catch (IOException e) {
            throw new InputException("cannot write the audit page to the temporary folder: " + e.getMessage());
        }
    }
}
