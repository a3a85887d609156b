package io.schedlint.advice.cause;

import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.device.Device;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The remedy of adding nodes, modelled on one that exists. */
public final class NewNodes {
    private static final int MOST = 500;
    /** No real node's name begins so. */
    private static final String NEW_NODE = "new:";

    private final Evidence evidence;
    private final NodeSet models;
    private final Remedies remedies;

    public NewNodes(Evidence evidence, NodeSet models, Remedies remedies) {
        this.evidence = evidence;
        this.models = models;
        this.remedies = remedies;
    }

    /** Nobody could follow a remedy that names a node which an earlier step of the fix made up. */
    static boolean isMadeUp(String nodeName) {
        return nodeName.startsWith(NEW_NODE);
    }

    /** As many like the roomiest as the missing pods need. */
    public void alike() {
        // Where a pool that grows falls short, the remedy is to raise its limit.
        if (evidence.assessment().isTooLow(Bound.POOLS)
                && evidence.assessment().upperBound().offers().stream()
                        .anyMatch(offer -> offer.pool().source() != null)) {
            return;
        }
        FilterChain idle = new FilterChain(evidence.view().idle(), evidence.pod());
        NodeSet open = models.within(idle.eligible());
        int model = (idle.devices().isActive() ? open.where(idle.devices().byNode()::fits) : open)
                .stream()
                        .reduce((best, node) -> room(idle, node) > room(idle, best) ? node : best)
                        .orElse(-1);
        if (model >= 0 && idle.fit().room(model) > 0) {
            Node node = evidence.healthyNodes().node(model);
            add(node, needed(idle, node), node.pool().isEmpty() ? "" : " to pool " + node.pool());
        }
    }

    /** One in each of some new domains. */
    public void inNewDomains(String key, long count) {
        String values = count == 1 ? "a new value" : "each of " + count + " new values";
        add(
                "add a node like %s with %s of %s".formatted(largest().name(), values, key),
                largest(),
                count,
                key,
                List.of());
    }

    /** Nodes that meet some conditions, such as those of a volume. */
    public void labelled(List<Requirement> conditions) {
        add(
                meeting(conditions),
                needed(new FilterChain(evidence.view().idle(), evidence.pod()), largest()),
                " with " + new LabelSelector(conditions));
    }

    /** The one node that met some conditions, and is gone. */
    public void returned(String action, List<Requirement> conditions) {
        Node node = meeting(conditions);
        remedies.inCluster(
                action,
                view -> view.withNodes(
                        List.of(node.withLabels("returned-node-" + view.nodes().size(), node.labels()))));
    }

    private Node meeting(List<Requirement> conditions) {
        Node model = largest();
        Map<String, String> labels = new HashMap<>(model.labels());
        conditions.forEach(
                condition -> condition.values().stream().limit(1).forEach(value -> labels.put(condition.key(), value)));
        return model.withLabels(model.name(), labels);
    }

    /** One for each missing pod that is large enough for it and has no taint against it. */
    public void tailored() {
        enlarged();
        Node model = largest();
        Resources daemons = daemonsOn(evidence, model);
        Resources request = evidence.request().plus(daemons);
        List<String> larger = request.names().stream()
                .filter(resource ->
                        request.get(resource).exceeds(model.allocatable().get(resource)))
                .map(resource -> resource + " " + Prose.sum(resource, request.get(resource)))
                .toList();
        List<Taint> tolerated =
                model.taints().stream().filter(evidence.rules()::tolerates).toList();
        String how = (larger.isEmpty()
                        ? ""
                        : ", with at least " + Prose.list(larger) + " allocatable"
                                + (daemons.isEmpty() ? "" : " for the pod and the daemons"))
                + (tolerated.equals(model.taints()) ? "" : ", without its taints");
        add(
                model.withTaints(tolerated, false)
                        .withAllocatable(model.allocatable().max(request)),
                evidence.missing(),
                how);
    }

    /** A node that must get a pod cannot be replaced by a new one, but it can be made larger. */
    public void enlarged() {
        NodeSet required = models.within(evidence.candidateNodes().required);
        Map<String, Quantity> lacking = new TreeMap<>(evidence.request().amounts());
        lacking.keySet()
                .removeIf(resource -> !evidence.view()
                        .occupancy()
                        .free(resource)
                        .below(evidence.request().count(resource))
                        .intersects(required));
        List<String> amounts = lacking.entrySet().stream()
                .map(more -> more.getKey() + " " + Prose.sum(more.getKey(), more.getValue()))
                .toList();
        if (!lacking.isEmpty()) {
            remedies.onNodes(
                    "give %s another %s allocatable".formatted(evidence.names(required), Prose.list(amounts)),
                    required,
                    node -> node.withAllocatable(node.allocatable().plus(Resources.of(lacking))));
        }
    }

    /** If possible, one whose taints would not take another step to cure. */
    private Node largest() {
        NodeTable nodes = evidence.healthyNodes();
        return nodes.node(nodes.allocatable(Resources.CPU)
                .largest(models.minus(nodes.taintedFor(evidence.rules())).orElse(models)));
    }

    private static long room(FilterChain idle, int node) {
        return Math.min(idle.fit().room(node), idle.devices().room(node));
    }

    private long needed(FilterChain idle, Node model) {
        return (evidence.missing() - 1)
                        / Math.max(1, new Headroom(idle).room(evidence.nodes().number(model.name())))
                + 1;
    }

    private void add(Node model, long count, String how) {
        add("add " + Prose.count(count, "node") + " like " + model.name() + how, model, count, "", List.of());
    }

    private void add(String action, Node model, long count, String newKey, List<Device> more) {
        if (count > MOST || isMadeUp(model.name())) {
            return;
        }
        remedies.addNodes(
                action,
                view -> copies(
                        view,
                        model.withAllocatable(model.allocatable().minus(daemonsOn(evidence, model))),
                        count,
                        newKey,
                        more));
    }

    /** What the pods that are part of a node take from it, and would from another like it. */
    public static Resources daemonsOn(Evidence evidence, Node node) {
        return evidence.idleRoom().load(evidence.nodes().number(node.name())).pods().stream()
                .map(pod -> pod.spec().sizing().request().with(Resources.PODS, Quantity.of(1)))
                .reduce(Resources.NONE, Resources::plus);
    }

    /** With further devices, and no taint against the pod. */
    public void withMore(int count, List<Device> more, String how) {
        Node model = largest();
        List<Taint> tolerated =
                model.taints().stream().filter(evidence.rules()::tolerates).toList();
        String action = "add " + Prose.count(count, "node") + " like " + model.name() + how
                + (tolerated.equals(model.taints()) ? "" : ", without its taints");
        add(action, model.withTaints(tolerated, false), count, "", more);
    }

    /** @param newKey of a label that gets a new value on each; empty for none */
    public static ClusterView copies(ClusterView view, Node model, long count, String newKey) {
        return copies(view, model, count, newKey, List.of());
    }

    private static ClusterView copies(ClusterView view, Node model, long count, String newKey, List<Device> more) {

        ViewEditor editor = view.edit();
        List<Node> added = new ArrayList<>();
        while (added.size() < count) {
            String name = NEW_NODE + (view.nodes().size() + added.size());
            NodeCopy copy = NodeCopy.named(model, name).inOwnDomain(newKey);
            copy.registerDrivers(view, more, editor);
            added.add(copy.node());
        }
        return editor.build().withNodes(added);
    }
}
