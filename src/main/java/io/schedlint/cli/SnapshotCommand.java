package io.schedlint.cli;

import io.schedlint.cli.options.ExitStatus;
import io.schedlint.cli.options.LiveOptions;
import io.schedlint.cli.options.RequiredKinds;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.live.Listing;
import io.schedlint.kube.snapshot.SnapshotWriter;
import io.schedlint.model.Kind;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "snapshot",
        description = "Saves the cluster's objects that affect scheduling, for use with --snapshot.",
        footer = {
            "",
            "A snapshot contains no environment variables, commands, images or unrelated annotations.",
            "If the cluster has the metrics API, the snapshot includes each pod's current usage, for rightsize.",
            "",
            "Examples:",
            "  schedlint snapshot > cluster.json",
            "  schedlint snapshot > new.json && mv new.json cluster.json   # keeps the old one if it fails"
        })
final class SnapshotCommand implements Callable<Integer> {
    /** Nodes are listed first, so nothing has been written when they are refused. */
    private static final RequiredKinds REQUIRED = new RequiredKinds(Set.of(Kind.NODE), "take a snapshot", List.of());

    @Mixin
    LiveOptions cluster;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        SnapshotWriter snapshot = new SnapshotWriter(spec.commandLine().getOut());
        try (Connection connection = cluster.connect()) {
            Listing listing = cluster.list(connection, REQUIRED, snapshot::add);
            snapshot.addPodMetrics(connection);
            snapshot.finish(listing);
            cluster.printUnreadable(listing.unreadable());
        }
        return ExitStatus.FINE;
    }
}
