package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Labels;
import io.schedlint.model.Lazy;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.AutoscalerStatus;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the nodes of cluster-autoscaler's groups. Its status gives only each group's name, as the cloud knows it. */
final class GroupMembers {
    /** A label whose value is the part of a group's name that the pattern captures. */
    private record Convention(String label, Pattern name) {
        Convention(String label, String name) {
            this(label, Pattern.compile(name));
        }
    }

    private static final String UUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final List<Convention> CONVENTIONS = List.of(
            new Convention("eks.amazonaws.com/nodegroup", "eks-(.+)-" + UUID),
            new Convention("alpha.eksctl.io/nodegroup-name", "eksctl-.{1,100}?-nodegroup-(.{1,100})-NodeGroup-\\w+"),
            new Convention("kubernetes.azure.com/agentpool", "aks-([a-z0-9]+)-\\d+-vmss"),
            new Convention("kops.k8s.io/instancegroup", "([^.]+)\\..+"));

    private final NodeTable nodes;
    private final Lazy<Map<String, BitSet>> byNamePrefix = new Lazy<>(this::indexNames);

    GroupMembers(NodeTable nodes) {
        this.nodes = nodes;
    }

    /** The nodes of each group that could be identified, by the group's full name. */
    Map<String, NodeSet> of(List<AutoscalerStatus.Group> groups) {
        Map<String, NodeSet> found = new HashMap<>();
        List<AutoscalerStatus.Group> others = new ArrayList<>();
        for (AutoscalerStatus.Group group : groups) {
            NodeSet members = group.size() == 0 ? NodeSet.NONE : of(group.shortName(), group.registered());
            if (!members.isEmpty()) {
                found.put(group.name(), members);
            } else if (group.size() > 0) {
                others.add(group);
            }
        }
        NodeSet left = candidates(found.values());
        if (others.size() == 1 && others.get(0).registered() == left.size()) {
            found.put(others.get(0).name(), left);
        }
        return found;
    }

    /** The nodes that may belong to a group that could not be identified. */
    NodeSet candidates(Collection<NodeSet> ofOtherGroups) {
        return nodes.all()
                .minus(NodeSet.union(ofOtherGroups))
                .minus(nodes.label(KarpenterPools.POOL_LABEL).labelled());
    }

    /** Empty if no convention names any node. A name may match by chance, so then the number of nodes must match too. */
    NodeSet of(String group, int size) {
        for (Convention convention : CONVENTIONS) {
            Matcher parts = convention.name().matcher(group);
            NodeSet labelled =
                    nodes.matching(Requirement.equal(convention.label(), parts.matches() ? parts.group(1) : group));
            if (!labelled.isEmpty()) {
                return labelled;
            }
        }
        // A GKE node pool has a group in each zone, so its label is not enough. Its nodes are named after their group.
        NodeSet named = NodeSet.copyOf(byNamePrefix.get().getOrDefault(group.replaceFirst("-grp$", ""), new BitSet()));
        return Stream.concat(
                        Labels.POOL_KEYS.stream().map(key -> nodes.matching(Requirement.equal(key, group))),
                        Stream.of(named))
                .filter(members -> members.size() == size)
                .findFirst()
                .orElse(group.endsWith("-grp") ? named : NodeSet.NONE);
    }

    private Map<String, BitSet> indexNames() {
        Map<String, BitSet> index = new HashMap<>();
        for (int node = 0; node < nodes.size(); node++) {
            String name = nodes.node(node).name();
            index.computeIfAbsent(name.substring(0, Math.max(0, name.lastIndexOf('-'))), unused -> new BitSet())
                    .set(node);
        }
        return index;
    }
}
