package io.schedlint.advice.cause;

import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.cluster.autoscaling.NodeGroupTemplate;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.scaleup.Autoscalers;
import io.schedlint.engine.scaleup.Obstacle;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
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

/** Remedies that add nodes modelled on an existing one. */
public final class NewNodes {
    private static final int MOST = 500;

    private final Evidence evidence;
    private final NodeSet models;
    private final Remedies remedies;

    public NewNodes(Evidence evidence, NodeSet models, Remedies remedies) {
        this.evidence = evidence;
        this.models = models;
        this.remedies = remedies;
    }

    /** A user could not follow a remedy that names a node which an earlier step of the fix invented. */
    static boolean isSimulatedNode(String nodeName) {
        return nodeName.startsWith(Autoscalers.NEW_NODE);
    }

    /** Adds as many copies of the node with the most room as the missing pods need. */
    public void alike() {

        FilterChain idle = new FilterChain(evidence.view().idle(), evidence.pod());
        // Nobody adds a node by hand to a pool that an autoscaler manages. Its obstacle has a remedy of its own.
        NodeSet autoscaled = NodeSet.union(evidence.assessment().autoscaling().obstacles().stream()
                .map(Obstacle::pool)
                .filter(pool -> pool.source() != null
                        && !(pool.template() instanceof NodeGroupTemplate group && group.node() == null))
                .map(Pool::members)
                .toList());
        NodeSet open = models.within(idle.eligible()).minus(autoscaled);
        int model = (idle.devices().isActive() ? open.where(idle.devices().byNode()::fits) : open)
                .stream()
                        .reduce((best, node) -> room(idle, node) > room(idle, best) ? node : best)
                        .orElse(-1);
        if (model >= 0 && idle.fit().room(model) > 0) {
            Node node = evidence.healthyNodes().node(model);
            add(node, needed(idle, node), node.pool().isEmpty() ? "" : " to pool " + node.pool());
        }
    }

    /** Adds one node in each of {@code count} new topology domains. */
    public void inNewDomains(String key, long count) {
        String action = count == 1
                ? "add a node like " + largest().name() + " with"
                : "add %s nodes like %s, each with".formatted(count, largest().name());
        add(action + " a new value of " + key, largest(), count, key, List.of());
    }

    /** Adds nodes that meet label requirements, such as a volume's node affinity. */
    public void labelled(List<Requirement> conditions) {
        add(
                meeting(conditions),
                needed(new FilterChain(evidence.view().idle(), evidence.pod()), largest()),
                " with " + new LabelSelector(conditions));
    }

    /** Brings back the one node that met the requirements and has been removed. */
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

    /** Adds a node for each missing pod, large enough for it and with no taint that it does not tolerate. */
    public void sizedForPod() {
        enlarged();
        Node model = largest();
        Resources daemons = daemonSetRequestsOn(evidence, model);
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
                        : ", but with at least " + Prose.list(larger) + " allocatable"
                                + (daemons.isEmpty() ? "" : " for the pod and the DaemonSet pods"))
                + (tolerated.equals(model.taints()) ? "" : ", without its taints");
        add(
                model.withTaints(tolerated, false)
                        .withAllocatable(model.allocatable().max(request)),
                evidence.missing(),
                how);
    }

    /** Enlarges the nodes that must run a DaemonSet pod, since a new node cannot take their place. */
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
                    "increase the allocatable resources of %s by %s"
                            .formatted(evidence.names(required), Prose.list(amounts)),
                    required,
                    node -> node.withAllocatable(node.allocatable().plus(Resources.of(lacking))));
        }
    }

    /** Prefers a node whose taints the pod tolerates, so that the fix needs no further step. */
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
        if (count > MOST || isSimulatedNode(model.name())) {
            return;
        }
        remedies.addNodes(
                action,
                view -> copies(
                        view,
                        model.withAllocatable(model.allocatable().minus(daemonSetRequestsOn(evidence, model))),
                        count,
                        newKey,
                        more));
    }

    /** What DaemonSet and static pods request on a node, and would request on a copy of it. */
    public static Resources daemonSetRequestsOn(Evidence evidence, Node node) {
        return evidence.idleRoom().load(evidence.nodes().number(node.name())).pods().stream()
                .map(pod -> pod.spec().sizing().request().with(Resources.PODS, Quantity.of(1)))
                .reduce(Resources.NONE, Resources::plus);
    }

    /** Adds nodes with extra devices, and with no taint that the pod does not tolerate. */
    public void withMore(int count, List<Device> more, String how) {
        Node model = largest();
        List<Taint> tolerated =
                model.taints().stream().filter(evidence.rules()::tolerates).toList();
        String action = "add " + Prose.count(count, "node") + " like " + model.name() + how
                + (tolerated.equals(model.taints()) ? "" : ", without its taints");
        add(action, model.withTaints(tolerated, false), count, "", more);
    }

    /** @param newKey the key of a label that gets a new value on each copy; empty for none */
    public static ClusterView copies(ClusterView view, Node model, long count, String newKey) {
        return copies(view, model, count, newKey, List.of());
    }

    private static ClusterView copies(ClusterView view, Node model, long count, String newKey, List<Device> more) {

        ViewEditor editor = view.edit();
        List<Node> added = new ArrayList<>();
        while (added.size() < count) {
            String name = Autoscalers.NEW_NODE + (view.nodes().size() + added.size());
            NodeCopy copy = NodeCopy.named(model, name).inOwnDomain(newKey);
            copy.registerDrivers(view, more, editor);
            added.add(copy.node());
        }
        return editor.build().withNodes(added);
    }
}
