package io.schedlint.cluster.autoscaling;

import io.schedlint.model.Labels;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.ValueSet;
import io.schedlint.model.pod.NodeRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The labels that the nodes of a pool may have.
 *
 * @param stated by stable key
 * @param open the further keys that a node may have, with any value
 */
public record NodeLabels(Map<String, ValueSet> stated, Predicate<String> open) {
    /** A new node's hostname, which no selector can have asked for. */
    public static final String NEW_NAME = "schedlint-new-node";

    static final NodeLabels ANY = new NodeLabels(Map.of(), unused -> true);

    /** What the kubelet and the cloud put on every node, whether or not a declaration repeats it. */
    private static final List<String> STANDARD_KEYS =
            List.of(Labels.OS, Labels.ARCH, Labels.INSTANCE_TYPE, "node.kubernetes.io/windows-build", "topology.");

    static final NodeLabels STANDARD = new NodeLabels(Map.of(), NodeLabels::isStandard)
            .narrowed(List.of(
                    new Requirement(Labels.OS, Requirement.Operator.IN, List.of("linux", "windows")),
                    new Requirement(
                            Labels.ARCH,
                            Requirement.Operator.IN,
                            List.of("amd64", "arm64", "arm", "ppc64le", "s390x", "riscv64"))));

    /** @param open the keys that a node may have besides these */
    static NodeLabels exactly(Map<String, String> labels, Predicate<String> open) {
        Map<String, ValueSet> stated = new HashMap<>();
        labels.forEach((key, value) -> stated.put(Labels.stable(key), ValueSet.of(Requirement.equal(key, value))));
        return new NodeLabels(stated, open);
    }

    static boolean isStandard(String key) {
        return STANDARD_KEYS.stream().anyMatch(key::startsWith);
    }

    public ValueSet of(String key) {
        if (key.equals(Labels.HOSTNAME)) {
            return ValueSet.of(Requirement.equal(key, NEW_NAME));
        }
        String stable = Labels.stable(key);
        return stated.getOrDefault(stable, open.test(stable) ? ValueSet.ANY : ValueSet.ABSENT);
    }

    /** The nodes that also meet a pod's conditions; null if there can be none. */
    public @Nullable NodeLabels meeting(List<Requirement> conditions) {
        Map<String, ValueSet> left = new HashMap<>(stated);
        NodeLabels meeting = new NodeLabels(left, open);
        for (Requirement condition : conditions) {
            ValueSet values = meeting.of(condition.key()).intersect(ValueSet.of(condition));
            if (values.isEmpty()) {
                return null;
            }
            left.put(Labels.stable(condition.key()), values);
        }
        return meeting;
    }

    /** Whether the term's {@code matchFields} allow a node whose name is not known yet. */
    public static boolean mayMatchNewNode(NodeSelectorTerm term) {
        return !term.isEmpty() && term.fields().stream().allMatch(field -> field.accepts(NEW_NAME));
    }

    public NodeLabels opening(Predicate<String> more) {
        return new NodeLabels(stated, open.or(more));
    }

    /** A copy restricted by further requirements of the pool. */
    NodeLabels narrowed(List<Requirement> requirements) {
        Map<String, ValueSet> all = new TreeMap<>(stated);
        requirements.forEach(requirement ->
                all.merge(Labels.stable(requirement.key()), ValueSet.of(requirement), ValueSet::intersect));
        return new NodeLabels(all, open);
    }

    /** Whether the rules select some node that may have these labels. */
    public boolean mayMeet(NodeRules rules) {
        NodeLabels selected = meeting(Requirement.equal(rules.nodeSelector()));
        return selected != null
                && (rules.affinity().isEmpty()
                        || rules.affinity().stream()
                                .anyMatch(
                                        term -> mayMatchNewNode(term) && selected.meeting(term.expressions()) != null));
    }

    /** Whether the rules select every node that may have these labels. */
    public boolean surelyMeet(NodeRules rules) {
        Predicate<Requirement> holds = requirement -> of(requirement.key()).implies(requirement);
        return Requirement.equal(rules.nodeSelector()).stream().allMatch(holds)
                && (rules.affinity().isEmpty()
                        || rules.affinity().stream()
                                .anyMatch(term -> !term.isEmpty()
                                        && term.fields().isEmpty()
                                        && term.expressions().stream().allMatch(holds)));
    }
}
