package io.schedlint.cli.options;

import io.schedlint.advice.text.Prose;
import io.schedlint.advice.text.UnreadableObjects;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.snapshot.LoadedCluster;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.Kind;
import io.schedlint.report.UnreadableKindEffects;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the cluster comes from: {@code --snapshot}, or else the API. */
public final class ClusterOptions extends LiveOptions {
    private static final Duration OLD_SNAPSHOT = Duration.ofDays(7);
    private static final RequiredKinds NODES = new RequiredKinds(Set.of(Kind.NODE), "check workloads", List.of());

    @Option(
            names = "--snapshot",
            paramLabel = "PATH",
            description =
                    "Read the cluster from this file or folder instead of the API server: the output of `schedlint snapshot` or `kubectl get KINDS -A -o json|yaml`, a cluster dump, a support bundle or must-gather.")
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

    /** Returns the connection for further API calls, which the caller must close. Returns null with a snapshot. */
    public @Nullable Connection borrowConnection() {
        isLent = true;
        return snapshot == null ? connection() : null;
    }

    /** Reads a cluster of which only the nodes are required. */
    public LoadedCluster load() {
        return load(NODES);
    }

    /**
     * Reads the cluster, and says on standard error what it lacks.
     *
     * @throws MissingKindException if it lacks a required kind
     */
    public LoadedCluster load(RequiredKinds required) {
        LoadedCluster cluster = snapshot == null ? loadLive(required) : loadSnapshot(snapshot, required);
        if (snapshot != null && Files.isDirectory(snapshot)) {
            UnreadableKindEffects.describeDump(snapshot, cluster.unreadable()).forEach(this::warn);
        } else {
            printUnreadable(cluster.unreadable());
        }
        cluster.view().unreadableObjects().stream()
                .limit(Prose.MOST_LISTED)
                .forEach(object -> warn("warning: continuing without " + UnreadableObjects.describe(object)));
        for (String oddity : cluster.ignoredFields()) {
            warn("warning: ignoring a field of an object in the cluster: " + oddity);
        }
        return cluster;
    }

    private LoadedCluster loadSnapshot(Path file, RequiredKinds required) {
        LoadedCluster cluster;
        try (LoadCounter progress = new LoadCounter(err())) {
            cluster = SnapshotReader.load(
                    file, new LoadedCluster.Builder(settings().cluster(), progress::saw));
        }
        for (String warning : cluster.warnings()) {
            warn("warning: " + file + ": " + warning);
        }
        cluster.unreadable().forEach((kind, reason) -> {
            // A dump with the pods of only some namespaces still says what is wrong with those.
            if (cluster.view().count(kind) == 0) {
                required.refuseIfRequired(file, kind, reason);
            }
        });
        Instant now = Instant.now();
        Duration age = Duration.between(cluster.view().moment().orElse(now), now);
        if (age.compareTo(OLD_SNAPSHOT) > 0) {
            warn("warning: the snapshot " + file + " is " + age.toDays()
                    + " days old, and the cluster may have changed since; take a new one with schedlint snapshot");
        }
        if (cluster.view().count(Kind.NODE) == 0) {
            warn("warning: the snapshot " + file + " has no nodes, so schedlint cannot check where pods would run");
        }
        return cluster;
    }

    private LoadedCluster loadLive(RequiredKinds required) {
        LoadedCluster.Builder cluster = new LoadedCluster.Builder(settings().cluster(), kind -> {});
        Connection open = connection();
        try {
            cluster.add(list(open, required, (kind, parser) -> cluster.add(StoredObjects.read(kind, parser))));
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
