package io.schedlint.audit.whatif.roll;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.PodIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.pod.SpreadConstraint;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pod's look for a node. The room is counted here, and all else is for the filters. */
final class Search {
    private final Whereabouts pods;
    private final IntFunction<Node> current;
    private final Pod pod;
    private final FilterChain chain;
    private final Set<Whereabouts.Resident> shown = new HashSet<>();
    private final long[][] free;
    private final long[] needs;

    /** @param current the node that stands at each number now */
    Search(ClusterView on, Whereabouts pods, IntFunction<Node> current, Pod pod) {
        this.pods = pods;
        this.current = current;
        this.pod = pod;
        Sizing sizing = pod.spec().sizing();
        List<String> resources = Stream.concat(Stream.of(Resources.PODS), sizing.request().names().stream())
                .filter(resource -> Whereabouts.need(pod, resource) > 0)
                .toList();
        free = resources.stream().map(pods::free).toArray(long[][]::new);
        needs = resources.stream()
                .mapToLong(resource -> Whereabouts.need(pod, resource))
                .toArray();
        Sizing weightless = new Sizing(
                sizing.containers(),
                sizing.initContainers(),
                Resources.NONE,
                Resources.NONE,
                Resources.NONE,
                Resources.NONE,
                sizing.hostPorts());
        chain = new FilterChain(on, pod.withSpec(pod.spec().withSizing(weightless)));
        showRelated();
    }

    /** The pods that count wherever they are. Too many do no harm, since each filter picks its own. */
    private void showRelated() {
        PodIndex index = chain.view().pods();
        Consumer<List<Pod>> show = related -> pods.show(chain, related, shown);
        PodRules rules = pod.spec().podRules();
        for (List<AffinityTerm> terms : List.of(rules.affinity(), rules.antiAffinity())) {
            for (AffinityTerm term : terms) {
                if (term.selector() != null && term.crossesNamespaces()) {
                    index.forEachMatching(namespace -> true, term.selector(), show);
                } else if (term.selector() != null) {
                    index.forEachMatching(pod.namespace(), term.selector(), show);
                }
            }
        }
        for (SpreadConstraint spread : rules.spread()) {
            if (spread.selector() != null) {
                index.forEachMatching(pod.namespace(), spread.selector(), show);
            }
        }
        index.forEachRepulsion(pod, (repulsion, repelling) -> show.accept(repelling));
        pod.claimNames().forEach(claim -> show.accept(index.usingClaim(pod.namespace(), claim)));
    }

    /** Of the eligible nodes with room that pass the test; -1 for none. */
    int best(Mover.Choice choice, BitSet closed, IntPredicate test) {
        double[] shares = pods.shares();
        double sign = choice == Mover.Choice.EMPTIEST ? 1 : -1;
        NodeSet eligible = chain.eligible();
        int best = -1;
        double lowest = Double.MAX_VALUE;
        for (int node = 0; node < shares.length; node++) {
            if (sign * shares[node] < lowest
                    && eligible.contains(node)
                    && !closed.get(node)
                    && hasRoom(node)
                    && test.test(node)) {
                best = node;
                lowest = sign * shares[node];
            }
        }
        return best;
    }

    boolean takes(int node) {
        if (chain.refusal() != null || !chain.eligible().contains(node) || !hasRoom(node) || !suitsReplacement(node)) {
            return false;
        }
        // Ports and attached volumes are about all pods of the node. So is the count of slots, which can only err
        // downwards.
        boolean isLocal = !pod.spec().volumes().isEmpty()
                || !pod.spec().sizing().hostPorts().isEmpty();
        if (isLocal || !chain.fit().admits(node)) {
            pods.showNode(chain, node, shown);
        }
        return chain.admits(node);
    }

    /** The claims that it binds there, with their volumes; null if one would get a volume that goes with the old node. */
    @Nullable
    List<ClusterObject> bind(int node) {
        chain.volumes().bind(node);
        chain.prepareVolumes(pod);
        return suitsReplacement(node) ? chain.volumes().binder().bindings() : null;
    }

    private boolean hasRoom(int node) {
        for (int index = 0; index < needs.length; index++) {
            if (free[index][node] < needs[index]) {
                return false;
            }
        }
        return true;
    }

    /** A rule or a volume that names the old node does not mean the one that stands in its place. */
    private boolean suitsReplacement(int number) {
        Node node = current.apply(number);
        Predicate<List<NodeSelectorTerm>> admits =
                terms -> terms.isEmpty() || terms.stream().anyMatch(term -> term.matches(node.name(), node.labels()));
        NodeRules rules = pod.spec().nodeRules();
        return node.labels().entrySet().containsAll(rules.nodeSelector().entrySet())
                && admits.test(rules.affinity())
                && chain.volumes().mounts().stream()
                        .map(Mount::volume)
                        .allMatch(volume -> volume == null || admits.test(volume.nodeAffinity()));
    }
}
