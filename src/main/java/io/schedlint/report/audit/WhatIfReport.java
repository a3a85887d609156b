package io.schedlint.report.audit;

import io.schedlint.advice.text.Prose;
import io.schedlint.model.Resources;
import io.schedlint.report.Palette;
import io.schedlint.report.SafeText;
import io.schedlint.whatif.BlockingBudget;
import io.schedlint.whatif.WhatIfResult;
import io.schedlint.whatif.grow.PoolShape;
import io.schedlint.whatif.grow.ScaleUpResult;
import io.schedlint.whatif.roll.NodeUpgradeResult;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.WorkloadName;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text that {@code what-if} prints. */
public final class WhatIfReport {
    private static final int MOST_NAMES = 5;
    private static final int MOST_ROWS = 50;

    private final PrintWriter out;
    private final Palette palette;

    public WhatIfReport(PrintWriter out, Palette palette) {
        this.out = out;
        this.palette = palette;
    }

    public void print(WhatIfResult consequences) {
        heading(List.of(), consequences);
        regressions(consequences, true);
        out.println();
        summary(consequences);
        blocked(consequences);
    }

    public void print(ScaleUpResult grown) {
        WhatIfResult consequences = grown.consequences();
        heading(
                grown.additions().stream()
                        .map(addition -> gain(addition.pool(), addition.nodes().size()))
                        .toList(),
                consequences);
        grown.additions().forEach(this::describe);
        regressions(consequences, true);
        new FaultText(out, palette).print(grown.stillWaiting(), fault -> "still stuck");
        if (!grown.unblocked().isEmpty()) {
            section("Workloads that are stuck now and would run");
            out.println("  " + SafeText.line(Phrases.some(grown.unblocked(), 2 * MOST_NAMES)));
        }
        obstacles(grown);
        out.println();
        if (consequences.changes().isEmpty() && consequences.worse().isEmpty()) {
            int left = grown.stillWaiting().size();
            out.println(
                    left == 0
                            ? palette.green(
                                    grown.unblocked().isEmpty()
                                            ? "No workload is waiting for a node"
                                            : "Every stuck workload would run")
                            : palette.bold(Prose.count(left, "workload") + " would still be stuck"));
        } else {
            summary(consequences);
        }
        grown.additions().stream()
                .filter(ScaleUpResult.Addition::isFewest)
                .forEach(addition -> answer(grown, addition));
        blocked(consequences);
    }

    /** @param added for each pool, how many nodes were added besides the surge nodes */
    public void print(NodeUpgradeResult upgrade, Map<String, Integer> added) {
        WhatIfResult consequences = upgrade.consequences();
        int count = upgrade.nodes().size();
        StringJoiner question = new StringJoiner(" and ", "What if ", ", with a surge of " + upgrade.surge());
        added.forEach((pool, nodes) -> question.add(gain(pool, nodes)));
        question.add(Phrases.some(upgrade.nodes(), MOST_NAMES)
                + (count == 1 ? " is replaced" : " are replaced one at a time"));
        out.println(palette.dim(question + ": " + Prose.count(consequences.evicted(), "eviction")));
        regressions(consequences, false);
        out.println();
        NodeUpgradeResult.Stop stop = upgrade.stop();
        out.println(
                stop == null
                        ? palette.green("The node upgrade completes "
                                + (count == 1 ? "its only step" : "all " + count + " steps"))
                        : palette.bold("The node upgrade " + stop(stop, count)));
        NodeUpgradeResult.Stop last = upgrade.stopAtAnySurge();
        if (last == null) {
            out.println("The smallest --surge that lets the upgrade complete is " + upgrade.leastSurge());
        } else {
            out.println(SafeText.line("No --surge lets the upgrade complete"
                    + (last.equals(stop)
                            ? ""
                            : ": even with one extra node for each old one, it " + stop(last, count))));
        }
        if (stop == null && !consequences.worse().isEmpty()) {
            summary(consequences);
        }
    }

    private static String stop(NodeUpgradeResult.Stop stop, int steps) {
        List<String> budgets = stop.budgets().stream()
                .map(budget -> budget.namespace() + "/" + budget.name())
                .toList();
        List<String> causes = new ArrayList<>();
        if (!budgets.isEmpty()) {
            causes.add("is blocked by " + Prose.named("PodDisruptionBudget", budgets));
        }
        if (!stop.workloads().isEmpty()) {
            causes.add("leaves "
                    + Prose.list(stop.workloads().stream()
                            .map(WorkloadName::toString)
                            .toList()) + " with too few pods");
        }
        return "stops at step " + stop.step() + " of " + steps + ": the drain of " + stop.node() + " "
                + String.join(" and ", causes);
    }

    private static String gain(String pool, int nodes) {
        return "pool " + pool + " gains " + Prose.count(nodes, "node");
    }

    private void heading(List<String> gains, WhatIfResult consequences) {
        StringJoiner change = new StringJoiner(" and ", "What if ", "");
        gains.forEach(change::add);
        for (boolean drained : List.of(true, false)) {
            List<String> nodes = consequences.nodes(drained);
            if (!nodes.isEmpty()) {
                change.add(Phrases.some(nodes, MOST_NAMES)
                        + (nodes.size() == 1 ? " is " : " are ")
                        + (drained ? "drained" : "changed"));
            }
        }
        out.println(palette.dim(change
                + (consequences.changes().isEmpty()
                        ? ""
                        : ": " + Prose.count(consequences.evicted(), "pod") + " evicted")));
    }

    private void describe(ScaleUpResult.Addition addition) {
        if (addition.nodes().isEmpty()) {
            return;
        }
        Resources size = addition.nodes().get(0).allocatable();
        List<String> zones = new ArrayList<>();
        addition.nodes().stream()
                .map(PoolShape::zoneOf)
                .filter(zone -> !zone.isEmpty())
                .collect(Collectors.groupingBy(zone -> zone, TreeMap::new, Collectors.counting()))
                .forEach((zone, nodes) -> zones.add(Prose.count(nodes, "node") + " in zone " + zone));
        out.println(palette.dim("  %s: %s cpu, %s and %s each%s"
                .formatted(
                        addition.pool(),
                        Phrases.amount(Resources.CPU, size.get(Resources.CPU)),
                        Phrases.amount(Resources.MEMORY, size.get(Resources.MEMORY)),
                        Prose.count(size.count(Resources.PODS), "pod slot"),
                        zones.isEmpty() ? "" : "; " + String.join(", ", zones))));
        if (addition.nodes().size() > addition.spare()) {
            out.println(palette.yellow(
                    "  " + addition.pool() + ": the pool's maxNodes allows only " + addition.spare() + " more"));
        }
    }

    private void obstacles(ScaleUpResult grown) {
        List<Fault> faults = grown.isSearched()
                ? grown.incurable()
                : Stream.concat(grown.consequences().worse().stream(), grown.stillWaiting().stream())
                        .filter(fault -> !grown.obstaclesOf(fault).isEmpty())
                        .toList();
        if (faults.isEmpty()) {
            return;
        }
        section(
                grown.isSearched()
                        ? "Workloads that no number of new nodes would help"
                        : "Workloads that cannot use the new nodes");
        Table table = new Table("workload", "what blocks it on a new node");
        for (Fault fault : faults.subList(0, Math.min(faults.size(), MOST_ROWS))) {
            List<String> reasons = grown.obstaclesOf(fault);
            table.row(
                    fault.name(),
                    reasons.isEmpty() ? "(nothing: its problem is not a lack of nodes)" : String.join("; ", reasons));
        }
        table.print(out, palette);
        if (faults.size() > MOST_ROWS) {
            out.println(palette.dim("  and " + (faults.size() - MOST_ROWS) + " more; use -o json to list them all"));
        }
    }

    private void answer(ScaleUpResult grown, ScaleUpResult.Addition addition) {
        int count = addition.nodes().size();
        String goal = grown.consequences().changes().isEmpty()
                ? (grown.incurable().isEmpty() ? "let the stuck workloads run" : "let the other stuck workloads run")
                : (grown.incurable().isEmpty() ? "leave no workload worse off" : "leave no other workload worse off");
        out.println(palette.bold(
                count > 0
                        ? "The fewest new nodes in pool " + addition.pool() + " that " + goal + ": " + count
                        : grown.incurable().isEmpty()
                                ? "Pool " + addition.pool() + " needs no new node"
                                : "New nodes in pool " + addition.pool() + " would not help"));
    }

    /** @param staysCordoned true for a drain, and false for a node upgrade, which replaces the node */
    private void regressions(WhatIfResult consequences, boolean staysCordoned) {
        new FaultText(out, palette).print(consequences.worse(), WhatIfReport::outcome);
        if (staysCordoned && consequences.needsDrainedNode()) {
            out.println();
            out.println(palette.dim("These verdicts assume that the drained nodes do not come back."));
            out.println(
                    palette.dim(
                            "After a real drain, schedlint audit says waits for a workload that needs a drained node, because a cordon can be lifted."));
        }
        if (!consequences.budgets().isEmpty()) {
            section("PodDisruptionBudgets that would block the drain");
            for (BlockingBudget budget : consequences.budgets()) {
                out.println("  " + palette.yellow(budget.namespace() + "/" + budget.name()) + "  "
                        + SafeText.line(budget.reason()));
                out.println("  " + palette.cyan("hint") + "     " + budget.hint());
            }
        }
        if (!consequences.barePods().isEmpty()) {
            section("Pods without a controller, which would be deleted and not recreated");
            out.println("  " + SafeText.line(Phrases.some(consequences.barePods(), 2 * MOST_NAMES)));
        }
    }

    private void summary(WhatIfResult consequences) {
        int worse = consequences.worse().size();
        String workloads = (worse == 0 ? "No workload" : Prose.count(worse, "workload")) + " would be worse off";

        out.println(
                worse == 0 && consequences.budgets().isEmpty() ? palette.green(workloads) : palette.bold(workloads));
    }

    /** This comes last, so that the lines before it are not taken for a go-ahead. */
    private void blocked(WhatIfResult consequences) {
        if (!consequences.budgets().isEmpty()) {
            out.println(palette.bold("The drain would not finish, because a PodDisruptionBudget blocks it"));
        }
    }

    private void section(String title) {
        out.println();
        out.println(palette.bold(title));
    }

    private static String outcome(Fault fault) {
        return switch (fault.state()) {
            case PENDING, QUEUED -> "left Pending";
            case NOT_CREATED, ROLLOUT_STUCK -> "left with too few pods";
            case CANNOT_COME_BACK ->
                fault.running() > 0 ? "keeps running, but stuck if restarted" : "its next pods cannot start";
        };
    }
}
