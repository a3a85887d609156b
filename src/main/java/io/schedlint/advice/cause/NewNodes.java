package io.schedlint.advice.cause;

import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.storage.CsiNode;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The remedy of adding nodes, modelled on one that exists. */
public final class NewNodes {
    private static final int MOST = 500;

    private NewNodes() {}

    /** As many nodes like the roomiest of some as the missing pods need. */
    public static void like(Inquiry inquiry, BitSet nodes, List<Remedy> remedies) {
        FilterChain idle = new FilterChain(inquiry.view().idle(), inquiry.pod());
        Headroom headroom = new Headroom(idle);
        int model = NodeSets.both(nodes, idle.eligible()).stream()
                .boxed()
                .max(Comparator.comparingLong(idle.fit()::room))
                .orElse(-1);
        if (model >= 0 && idle.fit().room(model) > 0) {
            long count = (inquiry.missing() - 1) / headroom.room(model) + 1;
            Node node = idle.view().nodes().node(model);
            String pool = node.pool().isEmpty() ? "" : " to pool " + node.pool();
            add(
                    inquiry,
                    "add " + Prose.count(count, "node") + " like " + node.name() + pool,
                    node,
                    count,
                    "",
                    remedies);
        }
    }

    /** A node in each of some new domains. */
    public static void inNewDomains(Inquiry inquiry, BitSet nodes, String key, long count, List<Remedy> remedies) {
        Node model = model(inquiry, nodes);
        String description = "add a node like " + model.name() + " with "
                + (count == 1 ? "a new value" : "each of " + count + " new values") + " of " + key;
        add(inquiry, description, model, count, key, remedies);
    }

    /** Nodes that meet some conditions, such as those of a volume. */
    public static void labelled(Inquiry inquiry, BitSet nodes, List<Requirement> conditions, List<Remedy> remedies) {
        Node model = model(inquiry, nodes);
        Map<String, String> labels = new HashMap<>(model.labels());
        conditions.stream()
                .filter(condition -> !condition.values().isEmpty())
                .forEach(condition ->
                        labels.put(condition.key(), condition.values().get(0)));
        long room = new Headroom(new FilterChain(inquiry.view().idle(), inquiry.pod()))
                .room(inquiry.nodes().number(model.name()));
        long count = (inquiry.missing() - 1) / Math.max(1, room) + 1;
        String description = "add " + Prose.count(count, "node") + " like " + model.name() + " with "
                + new LabelSelector(conditions);
        add(inquiry, description, model.withLabels(model.name(), labels), count, "", remedies);
    }

    /** A node for each missing pod that is large enough for it and has no taint against it. */
    public static void tailored(Inquiry inquiry, BitSet nodes, List<Remedy> remedies) {
        if (inquiry.isDaemon()) {
            enlarge(inquiry, nodes, remedies);
            return;
        }
        Node model = model(inquiry, nodes);
        Resources request = inquiry.pod().spec().sizing().request();
        List<String> larger = request.names().stream()
                .filter(resource ->
                        request.get(resource).exceeds(model.allocatable().get(resource)))
                .map(resource -> resource + " " + Prose.amount(resource, request.get(resource)))
                .toList();
        List<Taint> tolerated = model.taints().stream()
                .filter(inquiry.pod().spec().nodeRules()::tolerates)
                .toList();
        String description = "add " + Prose.count(inquiry.missing(), "node") + " like " + model.name()
                + (larger.isEmpty() ? "" : ", with at least " + Prose.list(larger) + " allocatable")
                + (tolerated.equals(model.taints()) ? "" : ", without its taints");
        Node node = model.withTaints(tolerated, false)
                .withAllocatable(model.allocatable().max(request));
        add(inquiry, description, node, inquiry.missing(), "", remedies);
    }

    /** A DaemonSet wants the nodes that there are, so new ones do not help it. */
    public static void enlarge(Inquiry inquiry, BitSet nodes, List<Remedy> remedies) {
        Resources request = inquiry.pod().spec().sizing().request();
        List<String> lacking = request.names().stream()
                .filter(resource -> inquiry.view()
                        .occupancy()
                        .free(resource)
                        .below(request.count(resource))
                        .intersects(nodes))
                .toList();
        if (lacking.isEmpty()) {
            return;
        }
        List<String> amounts = lacking.stream()
                .map(resource -> resource + " " + Prose.sum(resource, request.get(resource)))
                .toList();
        remedies.add(Remedy.inCluster(
                "give " + inquiry.names(nodes) + " another " + Prose.list(amounts) + " allocatable",
                (view, editor) -> nodes.stream().mapToObj(inquiry.nodes()::node).forEach(node -> {
                    Resources room = node.allocatable();
                    for (String resource : lacking) {
                        room = room.with(resource, room.get(resource).plus(request.get(resource)));
                    }
                    editor.put(node.withAllocatable(room));
                })));
    }

    private static Node model(Inquiry inquiry, BitSet nodes) {
        NodeTable healthy = inquiry.view().idle().nodes();
        return healthy.node(healthy.allocatable(Resources.CPU).largest(nodes));
    }

    private static void add(
            Inquiry inquiry, String description, Node model, long count, String newKey, List<Remedy> remedies) {
        if (count > MOST || inquiry.isDaemon()) {
            return;
        }
        remedies.add(Remedy.inCluster(description, (view, editor) -> {
            for (int index = 0; index < count; index++) {
                String name = "new-node-" + (view.nodes().size() + index);
                Map<String, String> labels = new HashMap<>(model.labels());
                labels.put(Labels.HOSTNAME, name);
                labels.replace(newKey, name);
                editor.put(model.withLabels(name, labels));
                CsiNode limits = view.find(ObjectKey.of(Kind.CSI_NODE, model.name()), CsiNode.class);
                if (limits != null) {
                    editor.put(new CsiNode(name, limits.attachLimits()));
                }
            }
        }));
    }
}
