package io.schedlint.cli.options;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.document.InputException;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.NearMiss;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.whatif.NodeChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** {@code --drain}, {@code --drain-selector}, {@code --taint} and {@code --unlabel}. */
public final class NodeChangeOptions {
    private static final Pattern TAINT =
            Pattern.compile("([^=]+)=([^=:]+)(?:=([^=:]*))?:(NoSchedule|PreferNoSchedule|NoExecute)");
    private static final Pattern PAIR = Pattern.compile("([^=]+)=([^=]+)");
    private static final Pattern CONDITION = Pattern.compile("\\s*([^=!\\s]+)\\s*(?:(==?|!=)\\s*([^=\\s]*))?\\s*");

    @Option(names = "--drain", paramLabel = "NODE", split = ",", description = "Cordon this node and evict its pods.")
    List<String> drains = new ArrayList<>();

    @Option(
            names = "--drain-selector",
            paramLabel = "K=V",
            description = "Drain the nodes with these labels, such as all nodes of a zone or a pool.")
    List<String> selectors = new ArrayList<>();

    @Option(
            names = "--taint",
            paramLabel = "NODE=K=V:EFFECT",
            description = "Add a taint to a node. NoExecute evicts the pods that do not tolerate it.")
    List<String> taints = new ArrayList<>();

    @Option(names = "--unlabel", paramLabel = "NODE=K", description = "Remove a label from a node.")
    List<String> unlabels = new ArrayList<>();

    private final Map<String, NodeChange> changes = new TreeMap<>();

    public boolean isEmpty() {
        return Stream.of(drains, selectors, taints, unlabels).allMatch(List::isEmpty);
    }

    /** Checks the options' syntax at once, so that a typo is reported before the cluster is loaded. */
    public Function<NodeTable, List<NodeChange>> parse() {
        List<Matcher> added = taints.stream()
                .map(text -> parse(
                        TAINT,
                        text,
                        "--taint",
                        "NODE=KEY=VALUE:EFFECT or NODE=KEY:EFFECT, with NoSchedule, PreferNoSchedule or NoExecute"))
                .toList();
        List<Matcher> removed = unlabels.stream()
                .map(text -> parse(PAIR, text, "--unlabel", "NODE=KEY"))
                .toList();
        List<LabelSelector> selected = selectors.stream()
                .map(text -> selector("--drain-selector", text))
                .toList();

        return nodes -> {
            drains.forEach(name -> change(nodes, name, NodeChange::drain));
            selected.forEach(
                    selector -> select(nodes, selector).forEach(node -> change(nodes, node.name(), NodeChange::drain)));
            Map<List<String>, Taint> byKeyAndEffect = new HashMap<>();
            for (Matcher parts : added) {
                Taint taint = new Taint(parts.group(2), Objects.requireNonNullElse(parts.group(3), ""), parts.group(4));
                String name = node(nodes, parts.group(1)).name();
                Taint earlier = byKeyAndEffect.put(List.of(name, parts.group(2), parts.group(4)), taint);
                if (earlier != null && !earlier.equals(taint)) {
                    throw new InputException("--taint gives node " + name + " two values for " + parts.group(2) + ":"
                            + parts.group(4) + ", but a node can have only one");
                }
                change(nodes, name, change -> change.taint(taint));
            }
            removed.forEach(parts -> unlabel(nodes, parts.group(1), parts.group(2)));
            return List.copyOf(changes.values());
        };
    }

    /** Returns the matching nodes, sorted by name. Throws if there are none. */
    public static List<Node> select(NodeTable nodes, LabelSelector selector) {
        NodeSet matched = nodes.matchingAll(selector.requirements());
        if (matched.isEmpty()) {
            Stream<String> labels = nodes.labelKeys().stream()
                    .flatMap(key -> nodes.label(key).values().stream().map(value -> key + "=" + value));
            throw new InputException(
                    "no node has the labels " + selector + NearMiss.suggestion(selector.toString(), labels.toList()));
        }
        return matched.stream().mapToObj(nodes::node).toList();
    }

    private void unlabel(NodeTable nodes, String name, String key) {
        Set<String> keys = node(nodes, name).labels().keySet();
        if (!keys.contains(key)) {
            throw new InputException(
                    "node " + name + " has no label " + key + NearMiss.suggestion(key, new TreeSet<>(keys)));
        }
        change(nodes, name, change -> change.unlabel(key));
    }

    private void change(NodeTable nodes, String typed, UnaryOperator<NodeChange> how) {
        Node node = node(nodes, typed);
        changes.put(node.name(), how.apply(changes.getOrDefault(node.name(), NodeChange.none(node))));
    }

    /** {@code kubectl get nodes -o name} prints {@code node/NAME}. */
    private static Node node(NodeTable nodes, String typed) {
        String name = typed.replaceFirst("^nodes?/", "");
        if (nodes.number(name) < 0) {
            throw new InputException("there is no node " + name
                    + NearMiss.suggestion(
                            name, nodes.list().stream().map(Node::name).toList()));
        }
        return nodes.node(nodes.number(name));
    }

    public static LabelSelector selector(String flag, String text) {
        List<Requirement> requirements = new ArrayList<>();
        for (String condition : text.split(",", -1)) {
            Matcher parts =
                    parse(CONDITION, condition, flag, "KEY=VALUE, KEY!=VALUE or KEY, with commas between several");
            requirements.add(
                    parts.group(2) == null
                            ? new Requirement(parts.group(1), Requirement.Operator.EXISTS, List.of())
                            : new Requirement(
                                    parts.group(1),
                                    parts.group(2).equals("!=") ? Requirement.Operator.NOT_IN : Requirement.Operator.IN,
                                    List.of(parts.group(3))));
        }
        return new LabelSelector(requirements);
    }

    private static Matcher parse(Pattern syntax, String text, String flag, String expected) {
        Matcher parts = syntax.matcher(text);
        if (!parts.matches()) {
            throw new InputException(flag + " " + text + ": write " + expected);
        }
        return parts;
    }
}
