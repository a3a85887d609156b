package io.schedlint.cli;

import io.schedlint.audit.Omissions;
import io.schedlint.audit.Subjects;
import io.schedlint.cli.options.ClusterOptions;
import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.InputException;
import io.schedlint.kube.access.Destination;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.live.FailedCreates;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.report.Gaps;
import io.schedlint.report.audit.Kubectl;
import io.schedlint.report.audit.Origin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the commands that judge a cluster's own workloads have in common. */
final class Running {

    private Running() {}

    /** Without nodes or pods, "no faults" would be a lie. */
    static ClusterView load(ClusterOptions cluster) {
        ClusterView view = cluster.load().view();
        for (Kind kind : List.of(Kind.NODE, Kind.POD)) {
            if (view.unreadable().contains(kind)) {
                throw new InputException("cannot judge what runs without the "
                        + WatchedKinds.of(kind).plural() + " of the whole cluster");
            }
        }
        for (Kind kind : Omissions.of(view)) {
            Main.tell(
                    cluster.err(),
                    "the snapshot has no " + WatchedKinds.of(kind).plural()
                            + ", although running pods need them, so it is not known " + Gaps.consequence(kind));
        }
        return Omissions.marked(Subjects.withReplicaSets(view));
    }

    /**
     * The same, with what the controllers have put in Events.
     *
     * @param live null with a snapshot, which holds none
     * @param namespace whose Events matter; null for all
     */
    static ClusterView load(ClusterOptions cluster, @Nullable Connection live, @Nullable String namespace) {
        ClusterView view = load(cluster);
        return live == null ? view : FailedCreates.addTo(view, live, namespace);
    }

    /** @param snapshot what {@code --snapshot} held; not looked at without one */
    static Origin origin(ClusterOptions cluster, @Nullable ClusterView snapshot) {
        Path file = cluster.snapshot();
        Map<String, String> environment = System.getenv();
        return file != null && snapshot != null
                ? Origin.snapshot(file, snapshot.moment())
                : Origin.cluster(
                        environment.getOrDefault("SCHEDLINT_CLUSTER_NAME", ""),
                        Destination.find(cluster.kubeconfig, cluster.context, environment));
    }

    static Kubectl kubectl(ClusterOptions cluster) {
        List<String> flags = new ArrayList<>();
        if (cluster.kubeconfig != null) {
            flags.add("--kubeconfig=" + cluster.kubeconfig.toAbsolutePath());
        }
        if (cluster.context != null) {
            flags.add("--context=" + cluster.context);
        }
        return new Kubectl(flags);
    }
}
