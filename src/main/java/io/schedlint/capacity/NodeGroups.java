package io.schedlint.capacity;

import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Labels;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups the nodes by their labels and taints, largest group first.
 *
 * @param commonLabels the labels that every node has, which the groups leave out
 */
public record NodeGroups(List<String> commonLabels, List<Group> groups) {
    /** A label with more values than this identifies single machines, and would put each in a group of its own. */
    private static final int MOST_VALUES = 50;

    public record Group(List<String> labels, List<String> taints, boolean cordoned, List<String> nodes) {}

    public static NodeGroups of(NodeTable table) {
        List<String> common = new ArrayList<>();
        List<String> telling = new ArrayList<>();
        for (String key : table.labelKeys()) {
            LabelIndex index = table.label(key);
            if (key.equals(Labels.HOSTNAME) || index.domainCount() > MOST_VALUES) {
                continue;
            }
            if (index.nodesWith(index.values().get(0)) == table.size()) {
                common.add(key + "=" + index.values().get(0));
            } else {
                telling.add(key);
            }
        }
        Map<Group, List<String>> members = new LinkedHashMap<>();
        for (Node node : table.list()) {
            List<String> labels = telling.stream()
                    .filter(node.labels()::containsKey)
                    .map(key -> key + "=" + node.labels().get(key))
                    .toList();
            List<String> taints = node.taints().stream()
                    .filter(taint -> !taint.equals(Taint.CORDON))
                    .map(Taint::toString)
                    .sorted()
                    .toList();
            members.computeIfAbsent(new Group(labels, taints, node.cordoned(), List.of()), unused -> new ArrayList<>())
                    .add(node.name());
        }
        List<Group> groups = new ArrayList<>();
        members.forEach(
                (group, nodes) -> groups.add(new Group(group.labels(), group.taints(), group.cordoned(), nodes)));
        groups.sort(Comparator.comparingInt(group -> -group.nodes().size()));
        return new NodeGroups(common, groups);
    }
}
