package io.schedlint.model.device;

import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.node.Node;
import java.util.List;

/**
 * The nodes from which a device, or an allocation, can be used.
 *
 * @param nodeName empty unless it is local to one node
 * @param terms select the nodes if there is no {@code nodeName}; empty for all nodes
 */
public record DeviceReach(String nodeName, List<NodeSelectorTerm> terms) {
    public static final DeviceReach EVERYWHERE = new DeviceReach("", List.of());

    public static DeviceReach of(String nodeName) {
        return new DeviceReach(nodeName, List.of());
    }

    public boolean isLocal() {
        return !nodeName.isEmpty();
    }

    public boolean includes(Node node) {
        return isLocal()
                ? nodeName.equals(node.name())
                : terms.isEmpty() || terms.stream().anyMatch(term -> term.matches(node.name(), node.labels()));
    }

    /** The nodes that both include, assuming that there are some. The API server allows each at most one term. */
    public DeviceReach and(DeviceReach other) {
        if (isLocal() || other.equals(EVERYWHERE) || equals(other)) {
            return this;
        }
        if (other.isLocal() || terms.isEmpty()) {
            return other;
        }
        List<NodeSelectorTerm> both = List.of(terms.get(0), other.terms.get(0));
        return new DeviceReach(
                "",
                List.of(new NodeSelectorTerm(
                        both.stream()
                                .flatMap(term -> term.expressions().stream())
                                .toList(),
                        both.stream().flatMap(term -> term.fields().stream()).toList())));
    }
}
