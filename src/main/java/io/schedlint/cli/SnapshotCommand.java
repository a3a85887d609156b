package io.schedlint.cli;

import io.schedlint.cli.options.LiveOptions;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.live.Listing;
import io.schedlint.kube.snapshot.SnapshotWriter;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "snapshot",
        description = "Saves what scheduling depends on, for use with --snapshot.",
        footer = {
            "",
            "It holds no environment values, commands, images or unrelated annotations.",
            "Where the metrics API answers, it holds a sample of what each pod uses, for rightsize.",
            "",
            "Example:",
            "  schedlint snapshot > cluster.json"
        })
final class SnapshotCommand implements Callable<Integer> {
    @Mixin
    LiveOptions cluster;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        SnapshotWriter snapshot = new SnapshotWriter(spec.commandLine().getOut());
        try (Connection connection = cluster.connect()) {
            Listing listing = cluster.list(connection, snapshot::add);
            snapshot.addUse(connection);
            snapshot.finish(listing);
            cluster.tellUnreadable(listing.unreadable());
        }
        return Main.FINE;
    }
}
