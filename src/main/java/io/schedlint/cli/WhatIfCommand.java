package io.schedlint.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.cli.options.ClusterOptions;
import io.schedlint.cli.options.ColorOption;
import io.schedlint.cli.options.ExitStatus;
import io.schedlint.cli.options.FailOnOption;
import io.schedlint.cli.options.NodeChangeOptions;
import io.schedlint.cli.options.OutputOption;
import io.schedlint.cli.options.ProgressLine;
import io.schedlint.cli.options.StandardError;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.document.InputException;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.node.Node;
import io.schedlint.model.result.Threshold;
import io.schedlint.report.JudgementJson;
import io.schedlint.report.audit.WhatIfJson;
import io.schedlint.report.audit.WhatIfReport;
import io.schedlint.whatif.NodeChange;
import io.schedlint.whatif.WhatIf;
import io.schedlint.whatif.WhatIfResult;
import io.schedlint.whatif.grow.PoolShape;
import io.schedlint.whatif.grow.ScaleUp;
import io.schedlint.whatif.grow.ScaleUpResult;
import io.schedlint.whatif.roll.NodeUpgrade;
import io.schedlint.whatif.roll.NodeUpgradeResult;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "what-if",
        description = "Shows which workloads a drain, a taint, new nodes or a node upgrade would affect.",
        footer = {
            "",
            "Nothing in the cluster is changed. All changes but --roll can be repeated and combined.",
            "",
            "The verdicts assume that the drained nodes do not come back. A workload is `never` if the remaining",
            "nodes could not run it even when idle, and `waits` if they are only too full. After a real drain,",
            "`schedlint audit` says `waits` in both cases, because a cordon can be lifted.",
            "To fail whenever a pod would be left Pending, use --fail-on waits.",
            "",
            "Examples:",
            "  schedlint what-if --drain node-3 --fail-on waits && kubectl drain node-3 --ignore-daemonsets",
            "  schedlint what-if --drain-selector topology.kubernetes.io/zone=eu-west-1a",
            "  schedlint what-if --taint node-3=dedicated=gpu:NoSchedule --unlabel node-4=disk",
            "  schedlint what-if --drain-selector pool=old --add-nodes new=auto --config pools.yaml",
            "  schedlint what-if --roll pool=general --surge 2"
        })
final class WhatIfCommand implements Callable<Integer> {
    private static final Pattern ADDITION = Pattern.compile("([^=]+)=(auto|\\d{1,9})");

    @Mixin
    NodeChangeOptions changes;

    @Option(
            names = "--add-nodes",
            paramLabel = "POOL=N|auto",
            description =
                    "Add N nodes like those that the pool has, or as declared in --config. With auto, find the fewest nodes that make up for the other changes or, if there are none, that let the stuck workloads run.")
    List<String> additions = new ArrayList<>();

    @Option(
            names = "--roll",
            paramLabel = "K=V",
            description = "Drain and replace the nodes with these labels one after another, as an upgrade does.")
    @Nullable
    String roll;

    @Option(
            names = "--surge",
            paramLabel = "N",
            description = "With --roll: how many extra nodes to add before the first drain. Default: 1.")
    @Nullable
    Integer surge;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description =
                    "Report only this namespace. The pods of all namespaces are still simulated. Default: all namespaces.")
    @Nullable
    String namespace;

    @Mixin
    OutputOption output;

    @Mixin
    FailOnOption failOn;

    @Mixin
    ClusterOptions cluster;

    @Mixin
    ColorOption color;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        Map<String, Optional<Integer>> counts = counts();
        if (roll != null) {
            return roll(NodeChangeOptions.selector("--roll", roll), counts);
        }
        if (surge != null) {
            throw new InputException("--surge works only with --roll");
        }
        if (changes.isEmpty() && counts.isEmpty()) {
            throw new InputException(
                    "specify a change to simulate: --drain, --drain-selector, --taint, --unlabel, --add-nodes or --roll");
        }
        Function<NodeTable, List<NodeChange>> parsed = changes.parse();
        ClusterView view = load();
        List<NodeChange> changed = parsed.apply(view.nodes());
        if (counts.isEmpty()) {
            WhatIfResult all = WhatIf.simulate(view, changed, Deadline.none());
            WhatIfResult shown = namespace == null ? all : all.within(namespace);
            return finish(report -> report.print(shown), () -> WhatIfJson.of(shown), shown::reaches);
        }
        ScaleUpResult all;
        try (ProgressLine progress = new ProgressLine(cluster.err())) {
            all = ScaleUp.simulate(view, requests(view, counts), changed, progress::show);
        }
        ScaleUpResult shown = namespace == null ? all : all.within(namespace);
        return finish(report -> report.print(shown), () -> WhatIfJson.of(shown), shown::reaches);
    }

    private int roll(LabelSelector selector, Map<String, Optional<Integer>> counts) {
        if (!changes.isEmpty() || counts.containsValue(Optional.<Integer>empty())) {
            throw new InputException("--roll cannot be combined with any change except --add-nodes POOL=N");
        }
        int spare = Objects.requireNonNullElse(surge, 1);
        if (spare < 0 || spare > ScaleUp.MOST_NODES) {
            throw new InputException("--surge " + spare + ": write a number from 0 to " + ScaleUp.MOST_NODES);
        }
        ClusterView view = load();
        List<Node> old = NodeChangeOptions.select(view.nodes(), selector);
        List<NodeCopy> added = ScaleUp.nodes(requests(view, counts));
        NodeUpgradeResult all;
        try (ProgressLine progress = new ProgressLine(cluster.err())) {
            all = NodeUpgrade.simulate(view, old, spare, added, progress::show);
        }
        NodeUpgradeResult shown = namespace == null ? all : all.within(namespace);
        Map<String, Integer> joined = new LinkedHashMap<>();
        counts.forEach((pool, count) -> joined.put(pool, count.orElseThrow()));
        return finish(report -> report.print(shown, joined), () -> WhatIfJson.of(shown, joined), shown::reaches);
    }

    private ClusterView load() {
        ClusterView view = ClusterCommands.load(cluster);
        // In a snapshot without Namespaces, an empty namespace looks the same as a misspelt one.
        if (view.count(Kind.NAMESPACE) > 0) {
            ClusterCommands.requireNamespace(view, namespace);
        }
        return view;
    }

    /** The number of nodes to add to each pool; empty for {@code auto}. */
    private Map<String, Optional<Integer>> counts() {
        Map<String, Optional<Integer>> counts = new LinkedHashMap<>();
        for (String text : additions) {
            Matcher parts = ADDITION.matcher(text);
            if (!parts.matches() || (!text.endsWith("auto") && Integer.parseInt(parts.group(2)) > ScaleUp.MOST_NODES)) {
                throw new InputException(
                        "--add-nodes " + text + ": write POOL=auto, or POOL=N with N from 0 to " + ScaleUp.MOST_NODES);
            }
            Optional<Integer> count =
                    text.endsWith("auto") ? Optional.empty() : Optional.of(Integer.parseInt(parts.group(2)));
            if (counts.put(parts.group(1), count) != null) {
                throw new InputException("--add-nodes names the pool " + parts.group(1) + " twice");
            }
        }
        return counts;
    }

    private static List<ScaleUp.Request> requests(ClusterView view, Map<String, Optional<Integer>> counts) {
        return counts.entrySet().stream()
                .map(pool -> new ScaleUp.Request(
                        PoolShape.named(view, pool.getKey()), pool.getValue().orElse(null)))
                .toList();
    }

    private int finish(Consumer<WhatIfReport> text, Supplier<JsonNode> json, Predicate<Threshold> reaches) {
        PrintWriter out = spec.commandLine().getOut();
        switch (output.format) {
            case text -> text.accept(new WhatIfReport(out, color.palette()));
            case json -> JudgementJson.print(json.get(), out);
        }
        if (reaches.test(failOn.level())) {
            return ExitStatus.FAILED;
        }
        if (reaches.test(Threshold.STUCK)) {
            out.flush();
            StandardError.print(
                    cluster.err(),
                    "the exit status is 0, because no verdict is worse than waits; use --fail-on stuck to exit with 1 in this case");
        }
        return ExitStatus.FINE;
    }
}
