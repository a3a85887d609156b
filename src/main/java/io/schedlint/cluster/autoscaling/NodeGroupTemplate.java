package io.schedlint.cluster.autoscaling;

import io.schedlint.model.Lazy;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.AutoscalerFlags;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The node that cluster-autoscaler expects when it grows one group, and whether it may grow that group. */
public final class NodeGroupTemplate implements NodeTemplate {
    /**
     * @param size how many nodes the group has
     * @param flags those of the autoscaler's own pod
     */
    public record State(
            int size, int maxSize, AutoscalerStatus.Health health, boolean isClusterHealthy, AutoscalerFlags flags) {}

    private final State state;
    private final Lazy<ModelNode> model;

    NodeGroupTemplate(State state, Supplier<ModelNode> model) {
        this.state = state;
        this.model = new Lazy<>(model);
    }

    public State state() {
        return state;
    }

    /** Null if it is not known what the group's nodes are like. */
    public @Nullable Node node() {
        return model.get().node();
    }

    @Override
    public NodeLabels labels() {
        return model.get().labels();
    }

    @Override
    public List<Taint> taints() {
        Node node = node();
        return node == null ? List.of() : node.taints();
    }

    @Override
    public List<Machine> machines(NodeLabels wanted) {
        Node node = node();
        return node == null
                ? List.of()
                : List.of(new Machine(node.labels(), node.allocatable(), node.allocatable(), node.name()));
    }

    @Override
    public List<String> values(String key, NodeLabels wanted) {
        return mayHaveOtherValues(key) ? List.of() : List.copyOf(wanted.of(key).values());
    }

    @Override
    public boolean mayHaveOtherMachines(NodeLabels wanted) {
        return model.get().sizeVaries();
    }

    @Override
    public boolean mayHaveOtherValues(String key) {
        return labels().open().test(key) && !labels().stated().containsKey(key);
    }

    @Override
    public boolean mayLackTaints() {
        return model.get().taintsVary();
    }
}
