package io.schedlint.cli;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.settings.Settings;
import io.schedlint.webhook.Listening;
import io.schedlint.webhook.Samples;
import io.schedlint.webhook.Samples.Sample;
import io.schedlint.webhook.ServerOptions;
import io.schedlint.webhook.WebhookServer;
import io.schedlint.webhook.tls.Certificates;
import java.io.PrintWriter;
import java.net.URI;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Start the webhook over a sample cluster, and apply sample manifests to it.")
final class DemoCommand implements Callable<Integer> {
    private static final String LOOPBACK = "127.0.0.1";
    /** The JVM is cold, and the machine may be busy building. */
    private static final int BUDGET_MILLIS = 20_000;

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
            Listening listening = new Listening(LOOPBACK, 0, LOOPBACK, 0, null);
            ServerOptions options = new ServerOptions(settings(), cluster, null, null, certificates, listening);
            status = WebhookServer.serveDuring(options, port -> {
                URI webhook = URI.create("https://" + LOOPBACK + ":" + port + "/validate");
                introduce(out, webhook, cluster);
                applySamples(out, new DemoKubectl(webhook, pair.certificate(), out, color.palette()));
            });
        }
        if (status == Main.FINE) {
            conclude(out);
        }
        return status;
    }

    private static void introduce(PrintWriter out, URI webhook, ClusterView cluster) {
        out.printf(
                "The webhook is listening on %s, over a sample cluster of %d nodes and %d pods.%n",
                webhook, cluster.count(Kind.NODE), cluster.count(Kind.POD));
        out.println("Each manifest goes to it as the API server would send it. This is what kubectl would print.");
    }

    private void applySamples(PrintWriter out, DemoKubectl kubectl) {
        for (Sample sample : Samples.manifests()) {
            out.println();
            out.println(color.palette().dim("# " + sample.story()));
            kubectl.apply(sample);
            out.flush();
        }
    }

    private static void conclude(PrintWriter out) {
        out.println();
        out.println("Next, on your own cluster and with nothing installed in it: schedlint check -f app.yaml");
    }

    /** The defaults, with time to spare and no audit in the background. */
    private static Settings settings() {
        Settings usual = Settings.DEFAULTS;
        return new Settings(
                usual.defaultMode(),
                usual.exemptNamespaces(),
                usual.exemptUsers(),
                usual.exemptGroups(),
                usual.controllerUsers(),
                usual.revealOtherNamespaces(),
                BUDGET_MILLIS,
                usual.staleAfterSeconds(),
                usual.events(),
                new Settings.Audit(0, false, false),
                usual.cluster());
    }
}
