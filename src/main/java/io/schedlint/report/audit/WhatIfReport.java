package io.schedlint.report.audit;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.words.Prose;
import io.schedlint.audit.Fault;
import io.schedlint.audit.whatif.Consequences;
import io.schedlint.kube.json.Json;
import io.schedlint.report.Palette;
import io.schedlint.report.SafeText;
import java.io.PrintWriter;
import java.util.List;
import java.util.StringJoiner;

/** The output of {@code what-if}. */
public final class WhatIfReport {
    private static final int MOST_NAMES = 5;

    private WhatIfReport() {}

    public static void print(Consequences consequences, PrintWriter out, Palette palette) {
        StringJoiner change = new StringJoiner(" and ", "What if ", "");
        for (boolean drained : List.of(true, false)) {
            List<String> nodes = nodes(consequences, drained);
            if (!nodes.isEmpty()) {
                change.add(Words.some(nodes, MOST_NAMES)
                        + (nodes.size() == 1 ? " is " : " are ")
                        + (drained ? "drained" : "changed"));
            }
        }
        out.println(palette.dim(change + ": " + Prose.count(consequences.evicted(), "pod") + " evicted"));
        new FaultText(out, palette).print(consequences.worse(), WhatIfReport::fate);
        if (consequences.needsDrainedNode()) {
            out.println();
            out.println(palette.dim("Here, never means: not without a drained node, even if the others were empty."));
            out.println(palette.dim("After the drain, audit says waits for these, since a cordon can be lifted."));
        }
        if (!consequences.budgets().isEmpty()) {
            out.println();
            out.println(palette.bold("Disruption budgets that would block the drain"));
            consequences
                    .budgets()
                    .forEach(budget -> out.println("  " + palette.yellow(budget.namespace() + "/" + budget.name())
                            + "  " + SafeText.line(budget.reason())));
        }
        if (!consequences.barePods().isEmpty()) {
            out.println();
            out.println(palette.bold("Pods without a controller, which would be gone for good"));
            out.println("  " + SafeText.line(Words.some(consequences.barePods(), 2 * MOST_NAMES)));
        }
        out.println();
        int worse = consequences.worse().size();
        String blocked = consequences.budgets().isEmpty() ? "" : "; the drain would not finish";
        out.println(
                worse == 0 && blocked.isEmpty()
                        ? palette.green("No workload gets worse")
                        : palette.bold((worse == 0 ? "No workload" : Prose.count(worse, "workload"))
                                + (worse > 1 ? " get worse" : " gets worse")
                                + blocked));
    }

    public static ObjectNode json(Consequences consequences) {
        ObjectNode document = Json.NODES.objectNode();
        document.set("drainedNodes", Json.tree(nodes(consequences, true)));
        document.set("changedNodes", Json.tree(nodes(consequences, false)));
        document.put("evictedPods", consequences.evicted());
        ArrayNode workloads = document.putArray("workloads");
        consequences
                .worse()
                .forEach(fault -> workloads.add(AuditJson.fault(fault).remove(List.of("since", "recordedMessage"))));
        ArrayNode budgets = document.putArray("blockingBudgets");
        consequences
                .budgets()
                .forEach(budget -> budgets.addObject()
                        .put("namespace", budget.namespace())
                        .put("name", budget.name())
                        .put("reason", budget.reason()));
        document.set("barePods", AuditJson.names(consequences.barePods()));
        return document;
    }

    private static String fate(Fault fault) {
        return switch (fault.state()) {
            case PENDING -> "left Pending";
            case NOT_CREATED, ROLLOUT_STUCK -> "left short of pods";
            case CANNOT_COME_BACK ->
                fault.running() > 0 ? "keeps running, but cannot come back" : "its next pods cannot start";
        };
    }

    private static List<String> nodes(Consequences consequences, boolean drained) {
        return consequences.changes().stream()
                .filter(change -> change.drained() == drained)
                .map(change -> change.node().name())
                .toList();
    }
}
