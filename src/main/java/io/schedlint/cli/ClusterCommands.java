package io.schedlint.cli;

import io.schedlint.audit.OmittedKinds;
import io.schedlint.cli.options.ClusterOptions;
import io.schedlint.cli.options.RequiredKinds;
import io.schedlint.cli.options.StandardError;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.InputException;
import io.schedlint.kube.access.Destination;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.live.FailedCreates;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.NearMiss;
import io.schedlint.model.policy.Namespace;
import io.schedlint.report.UnreadableKindEffects;
import io.schedlint.report.audit.AuditSource;
import io.schedlint.report.audit.Kubectl;
import io.schedlint.workloads.TopLevelWorkloads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the commands that judge a cluster's own workloads have in common. */
final class ClusterCommands {

    private static final RequiredKinds REQUIRED = new RequiredKinds(
            Set.of(Kind.NODE, Kind.POD),
            "check the cluster's workloads",
            List.of(
                    "if you have access to only one namespace, apply the workload with kubectl apply --server-side --dry-run=server, which shows schedlint's warnings if its webhook is installed, or ask someone who has that permission for a snapshot and pass it to --snapshot"));

    private ClusterCommands() {}

    static ClusterView load(ClusterOptions cluster) {
        ClusterView view = cluster.load(REQUIRED).view();
        for (Kind kind : OmittedKinds.of(view)) {
            StandardError.print(
                    cluster.err(),
                    "the snapshot has no " + WatchedKinds.of(kind).plural()
                            + ", although running pods need them, so schedlint cannot tell "
                            + UnreadableKindEffects.consequence(kind));
        }
        return OmittedKinds.marked(TopLevelWorkloads.withReplicaSets(view));
    }

    /**
     * Loads the cluster, and adds the FailedCreate Events of its controllers.
     *
     * @param live null with a snapshot, which holds no Events
     * @param namespace the namespace whose Events matter; null for all
     */
    static ClusterView load(ClusterOptions cluster, @Nullable Connection live, @Nullable String namespace) {
        ClusterView view = load(cluster);
        return live == null ? view : FailedCreates.addTo(view, live, namespace);
    }

    /** Rejects an unknown namespace, since a report on a misspelt one would find no faults. */
    static void requireNamespace(ClusterView view, @Nullable String namespace) {
        if (namespace == null) {
            return;
        }
        Set<String> known = new TreeSet<>(view.pods().namespaces());
        view.list(Kind.NAMESPACE, Namespace.class).forEach(one -> known.add(one.name()));
        if (!known.contains(namespace)) {
            new TopLevelWorkloads(view)
                    .forEach(topLevel -> known.add(topLevel.name().namespace()));
        }
        if (!known.contains(namespace)) {
            throw new InputException("there is no namespace " + namespace + NearMiss.suggestion(namespace, known));
        }
    }

    /** @param snapshot the cluster read from {@code --snapshot}; ignored without that option */
    static AuditSource origin(ClusterOptions cluster, @Nullable ClusterView snapshot) {
        Path file = cluster.snapshot();
        Map<String, String> environment = System.getenv();
        return file != null && snapshot != null
                ? AuditSource.snapshot(file, snapshot.moment())
                : AuditSource.cluster(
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
