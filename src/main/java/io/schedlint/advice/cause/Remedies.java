package io.schedlint.advice.cause;

import io.schedlint.advice.evidence.Evidence;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.node.Node;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.PatchBuilder;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Collects the remedies of one cause. */
public final class Remedies {
    private final Evidence evidence;
    private final List<Remedy> found = new ArrayList<>();

    private Remedies(Evidence evidence) {
        this.evidence = evidence;
    }

    /** @param evidence about a workload of one pod set, with its manifest */
    public static List<Remedy> of(Consumer<Remedies> source, Evidence evidence) {
        Remedies remedies = new Remedies(evidence);
        source.accept(remedies);
        return remedies.found;
    }

    public PatchBuilder patch() {
        Workload workload = evidence.workload();
        return new PatchBuilder(Objects.requireNonNull(workload.manifest()), workload.source());
    }

    public void repair(String action, PatchBuilder patch) {
        add(Fix.Rank.REPAIR, action, "", patch);
    }

    public void supply(String action, String effect, PatchBuilder patch) {
        add(Fix.Rank.SUPPLY, action, effect, patch);
    }

    public void concede(String action, String cost, PatchBuilder patch) {
        add(Fix.Rank.CONCESSION, action, cost, patch);
    }

    public void inCluster(String action, UnaryOperator<ClusterView> change) {
        inCluster(Fix.Rank.CLUSTER, action, change);
    }

    /** With a rank of its own, for a step that is part of applying a manifest. */
    public void inCluster(Fix.Rank rank, String action, UnaryOperator<ClusterView> change) {
        found.add(new Remedy(rank, action, "", List.of(), change));
    }

    /** Offers a remedy that adds nodes, unless new nodes cannot help the workload. */
    public void addNodes(String action, UnaryOperator<ClusterView> change) {
        if (evidence.assessment().couldUseNewNodes()) {
            inCluster(action, change);
        }
    }

    /** Offers a change to another of the author's objects, which has no patch since it is not in this manifest. */
    public void rewrite(Fix.Rank rank, String action, String effect, Function<ClusterView, ClusterObject> object) {
        found.add(new Remedy(
                rank,
                action,
                effect,
                List.of(),
                view -> view.edit().put(object.apply(view)).build()));
    }

    public void store(String action, Function<ClusterView, ClusterObject> object) {
        inCluster(action, view -> view.edit().put(object.apply(view)).build());
    }

    public void onNodes(String action, NodeSet nodes, UnaryOperator<Node> change) {
        if (evidence.listedNames(nodes).stream().anyMatch(NewNodes::isSimulatedNode)) {
            return;
        }
        inCluster(
                action,
                view -> view.withNodes(nodes.stream()
                        // Some nodes are missing if the step that added them has been left out.
                        .filter(node -> node < view.nodes().size())
                        .mapToObj(view.nodes()::node)
                        .map(change)
                        .toList()));
    }

    private void add(Fix.Rank rank, String action, String effect, PatchBuilder patch) {
        if (!patch.operations().isEmpty()) {
            found.add(new Remedy(rank, action, effect, patch.operations(), null));
        }
    }
}
