package io.schedlint.cli.options;

import io.schedlint.cli.Main;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.snapshot.LoadedCluster;
import io.schedlint.kube.snapshot.SnapshotReader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the cluster comes from: {@code --snapshot}, or else the API. */
public final class ClusterOptions extends LiveOptions {
    @Option(
            names = "--snapshot",
            paramLabel = "FILE",
            description =
                    "Read the cluster from what `schedlint snapshot` or `kubectl get KINDS -A -o json|yaml` printed.")
    public @Nullable Path snapshot;

    private @Nullable Connection connection;
    private boolean isLent;

    @Nullable
    public Path snapshot() {
        return snapshot;
    }

    /** The context's namespace; {@code default} with a snapshot, so that the result does not depend on who runs it. */
    public String namespace() {
        return snapshot == null ? connection().namespace() : "default";
    }

    /** For a command with more to ask than {@link #load} reads, which is then to close it. Null with a snapshot. */
    public @Nullable Connection lend() {
        isLent = true;
        return snapshot == null ? connection() : null;
    }

    /** Reads the cluster, and says on standard error what it lacks. */
    public LoadedCluster load() {
        LoadedCluster cluster;
        if (snapshot == null) {
            cluster = loadLive();
        } else {
            try (LoadCounter progress = new LoadCounter(err())) {
                cluster = SnapshotReader.load(
                        snapshot, new LoadedCluster.Builder(settings().cluster(), progress::saw));
            }
        }
        tellUnreadable(cluster.unreadable());
        for (String oddity : cluster.oddities()) {
            Main.tell(err(), "warning: a field of the cluster counts as absent: " + oddity);
        }
        return cluster;
    }

    private LoadedCluster loadLive() {
        LoadedCluster.Builder cluster = new LoadedCluster.Builder(settings().cluster(), kind -> {});
        Connection open = connection();
        try {
            cluster.add(list(open, (kind, parser) -> cluster.add(StoredObjects.read(kind, parser))));
        } finally {
            if (!isLent) {
                open.close();
            }
        }
        return cluster.build();
    }

    /** Opened once, because that may run the kubeconfig's login program. */
    private Connection connection() {
        if (connection == null) {
            connection = connect();
        }
        return connection;
    }
}
