package io.schedlint.cli;

import io.schedlint.audit.whatif.Consequences;
import io.schedlint.audit.whatif.NodeChange;
import io.schedlint.audit.whatif.WhatIf;
import io.schedlint.cli.options.ClusterOptions;
import io.schedlint.cli.options.ColorOption;
import io.schedlint.cli.options.FailOnOption;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.kube.InputException;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.NearMiss;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.JudgementJson;
import io.schedlint.report.audit.WhatIfReport;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "what-if",
        description = "Tries a drain, a taint or the loss of a label, and lists the workloads that get worse.",
        footer = {
            "",
            "It changes nothing. Each change may be given many times.",
            "",
            "It asks how things go without the drained nodes: `never` if the others could not run a workload",
            "even when empty, `waits` if they are only too full. After the drain, `audit` says `waits` for",
            "both, since a cordon can be lifted. To leave no pod Pending, use --fail-on waits.",
            "",
            "Examples:",
            "  schedlint what-if --drain node-3 --fail-on waits && kubectl drain node-3 --ignore-daemonsets",
            "  schedlint what-if --drain-selector topology.kubernetes.io/zone=eu-west-1a",
            "  schedlint what-if --taint node-3=dedicated=gpu:NoSchedule --unlabel node-4=disk"
        })
final class WhatIfCommand implements Callable<Integer> {
    private static final Pattern TAINT =
            Pattern.compile("([^=]+)=([^=:]+)(?:=([^=:]*))?:(NoSchedule|PreferNoSchedule|NoExecute)");
    private static final Pattern PAIR = Pattern.compile("([^=]+)=([^=]+)");
    private static final Pattern CONDITION = Pattern.compile("\\s*([^=!\\s]+)\\s*(?:(==?|!=)\\s*([^=\\s]*))?\\s*");

    @Option(names = "--drain", paramLabel = "NODE", split = ",", description = "Cordon this node and evict its pods.")
    List<String> drains = new ArrayList<>();

    @Option(
            names = "--drain-selector",
            paramLabel = "K=V",
            description = "Drain the nodes with these labels, such as a zone's or a pool's.")
    List<String> selectors = new ArrayList<>();

    @Option(
            names = "--taint",
            paramLabel = "NODE=K=V:EFFECT",
            description = "Add a taint. NoExecute evicts the pods that do not tolerate it.")
    List<String> taints = new ArrayList<>();

    @Option(names = "--unlabel", paramLabel = "NODE=K", description = "Remove a label.")
    List<String> unlabels = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "Report only this namespace; all compete for the room. Default: all.")
    @Nullable
    String namespace;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (the default) or json.")
    Running.Format format = Running.Format.text;

    @Mixin
    FailOnOption failOn;

    @Mixin
    ClusterOptions cluster;

    @Mixin
    ColorOption color;

    @Spec
    CommandSpec spec;

    private final Map<String, NodeChange> changes = new TreeMap<>();

    @Override
    public Integer call() {
        if (Stream.of(drains, selectors, taints, unlabels).allMatch(List::isEmpty)) {
            throw new InputException("name a change: --drain, --drain-selector, --taint or --unlabel");
        }
        // A slip of the keyboard should not cost a load of the cluster.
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
        List<LabelSelector> selected =
                selectors.stream().map(WhatIfCommand::selector).toList();

        ClusterView view = Running.load(cluster);
        NodeTable nodes = view.nodes();
        drains.forEach(name -> change(nodes, name, NodeChange::drain));
        selected.forEach(selector -> drain(nodes, selector));
        for (Matcher parts : added) {
            Taint taint = new Taint(parts.group(2), Objects.requireNonNullElse(parts.group(3), ""), parts.group(4));
            change(nodes, parts.group(1), change -> change.taint(taint));
        }
        removed.forEach(parts -> unlabel(nodes, parts.group(1), parts.group(2)));
        Consequences all = WhatIf.play(view, List.copyOf(changes.values()), Deadline.none());
        return report(namespace == null ? all : all.within(namespace));
    }

    private int report(Consequences consequences) {
        PrintWriter out = spec.commandLine().getOut();
        switch (format) {
            case text -> WhatIfReport.print(consequences, out, color.palette());
            case json -> JudgementJson.print(WhatIfReport.json(consequences), out);
        }
        if (consequences.reaches(failOn.threshold())) {
            return Main.FAILED;
        }
        if (consequences.reaches(Verdict.WAITS)) {
            out.flush();
            Main.tell(cluster.err(), "the exit status is 0, since nothing is past waits; --fail-on waits makes it 1");
        }
        return Main.FINE;
    }

    private void drain(NodeTable nodes, LabelSelector selector) {
        NodeSet matched = nodes.matchingAll(selector.requirements());
        if (matched.isEmpty()) {
            Stream<String> labels = nodes.labelKeys().stream()
                    .flatMap(key -> nodes.label(key).values().stream().map(value -> key + "=" + value));
            throw new InputException(
                    "no node has the labels " + selector + NearMiss.suggestion(selector.toString(), labels.toList()));
        }
        matched.stream().forEach(number -> change(nodes, nodes.node(number).name(), NodeChange::drain));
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

    private static LabelSelector selector(String text) {
        List<Requirement> requirements = new ArrayList<>();
        for (String condition : text.split(",", -1)) {
            Matcher parts = parse(
                    CONDITION,
                    condition,
                    "--drain-selector",
                    "KEY=VALUE, KEY!=VALUE or KEY, with commas between several");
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
