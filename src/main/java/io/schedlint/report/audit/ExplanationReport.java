package io.schedlint.report.audit;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.text.Prose;
import io.schedlint.capacity.NodeReasons;
import io.schedlint.document.json.Json;
import io.schedlint.explain.Explanation;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.JudgementJson;
import io.schedlint.report.JudgementText;
import io.schedlint.report.Palette;
import io.schedlint.report.SafeText;
import io.schedlint.rightsize.UnblockingSuggestions;
import io.schedlint.rightsize.UnusedRequests;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import io.schedlint.workloads.WorkloadName;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The output of {@code explain}. */
public final class ExplanationReport {
    private static final int MOST_GROUPS = 20;
    private static final int MOST_NAMES = 2;

    private ExplanationReport() {}

    public static void print(Explanation explanation, Instant now, Kubectl kubectl, PrintWriter out, Palette palette) {
        Judgement judgement = explanation.judgement();
        JudgementText text = new JudgementText(out, palette);
        out.println(palette.bold(explanation.name().toString()) + ": "
                + palette.of(judgement.verdict(), headline(explanation, now)));
        messages(explanation, out, palette);
        text.findings(judgement, field -> "");
        idleRoom(explanation.idleRoom(), out, palette);
        controller(explanation, now, out, palette);
        nodes(explanation, out, palette);
        if (!judgement.fixes().isEmpty()) {
            boolean isItself = WorkloadName.of(explanation.fixed()).equals(explanation.name());
            boolean patches =
                    judgement.fixes().stream().anyMatch(fix -> !fix.patch().isEmpty());
            out.println();
            out.println(palette.bold("What to change"
                    + (isItself || !patches ? "" : ", in " + JudgementText.name(explanation.fixed()))));
        }
        int number = 1;
        for (Fix fix : judgement.fixes()) {
            text.fixHeading(fix, number++);
            String instruction = kubectl.instruction(explanation.fixed(), fix);
            if (!instruction.isEmpty()) {
                text.detail(instruction);
            }
        }
    }

    public static ObjectNode json(Explanation explanation, Kubectl kubectl) {
        ObjectNode entry = AuditJson.name(explanation.name(), JudgementJson.of(explanation.judgement()));
        if (explanation.fault() != null) {
            AuditJson.standing(explanation.fault(), entry);
        }
        List<Fix> fixes = explanation.judgement().fixes();
        for (int index = 0; index < fixes.size(); index++) {
            ((ObjectNode) entry.path("fixes").path(index))
                    .put("command", kubectl.patch(explanation.fixed(), fixes.get(index)));
        }
        entry.set(
                "nodes",
                Json.tree(explanation.nodes().groups().stream()
                        .map(group -> new TreeMap<>(Map.of("names", group.nodes(), "reasons", group.reasons())))
                        .toList()));
        entry.set(
                "closest",
                Json.tree(explanation.nodes().closest().stream()
                        .map(near -> new TreeMap<>(Map.of("name", near.node(), "reasons", near.reasons())))
                        .toList()));
        UnusedRequests idle = explanation.idleRoom();
        if (idle != null) {
            ObjectNode room = entry.putObject("idleRoom").put("isEnough", idle.unblock() != null);
            ArrayNode holders = room.putArray("workloads");
            idle.holders().forEach(holder -> holders.add(RightsizeReport.json(holder, kubectl)));
        }
        ObjectNode document = Json.NODES.objectNode();
        document.putArray("workloads").add(entry);
        return document;
    }

    private static String headline(Explanation explanation, Instant now) {
        Judgement judgement = explanation.judgement();
        Fault fault = explanation.fault();
        if (fault != null) {
            return Phrases.state(fault, now) + "; "
                    + (fault.state() == FaultState.CANNOT_COME_BACK ? "when its pods are next created, it " : "it ")
                    + JudgementText.outcome(judgement);
        }
        if (explanation.running() == 0) {
            return JudgementText.outcome(judgement);
        }
        return Prose.count(explanation.running(), "pod") + " scheduled; "
                + (judgement.verdict() == Verdict.SCHEDULABLE
                        ? "it would be scheduled again after a restart"
                        : "after a restart, it " + JudgementText.outcome(judgement));
    }

    private static void messages(Explanation explanation, PrintWriter out, Palette palette) {
        String ours = explanation.judgement().schedulerMessage();
        Fault fault = explanation.fault();
        if (fault != null && explanation.disagrees()) {
            out.println(
                    "  %-24s %s".formatted("the " + witness(fault) + " recorded:", SafeText.line(fault.recorded())));
            if (ours != null) {
                out.println("  schedlint finds now:     " + SafeText.line(ours));
            }
        } else if (ours != null) {
            out.println("  " + palette.dim(ours));
        }
    }

    private static void idleRoom(@Nullable UnusedRequests idle, PrintWriter out, Palette palette) {
        if (idle == null) {
            return;
        }
        UnblockingSuggestions unblock = idle.unblock();
        JudgementText text = new JudgementText(out, palette);
        out.println("     " + palette.cyan("idle") + "  "
                + SafeText.line("in one usage sample, "
                        + idle.holders().stream()
                                .limit(Prose.MOST_LISTED)
                                .map(RightsizeReport::idle)
                                .collect(Collectors.joining("; "))));
        text.detail(
                SafeText.line((unblock == null ? "lowering these requests is not enough by itself" : unblock.sentence())
                        + ": see schedlint rightsize"));
    }

    private static String witness(Fault fault) {
        if (fault.state() == FaultState.PENDING) {
            return fault.recorded().startsWith("container ") ? "kubelet" : "scheduler";
        }
        return fault.recorded().contains("nodes are available") ? "scheduler" : "controller";
    }

    /** Prints the fault of the pod's workload, such as a deadlocked rollout that the pod sees as a port conflict. */
    private static void controller(Explanation explanation, Instant now, PrintWriter out, Palette palette) {
        Fault fault = explanation.ofController();
        if (fault == null) {
            return;
        }
        out.println();
        out.println("It belongs to " + palette.bold(fault.name().toString()) + ": "
                + palette.of(
                        fault.verdict(),
                        Phrases.state(fault, now) + "; it " + JudgementText.outcome(fault.judgement())));
        Finding main = fault.mainFinding();
        if (main != null && explanation.judgement().findings().stream().noneMatch(own -> own.code() == main.code())) {
            out.println("  " + SafeText.line(main.message()) + " "
                    + palette.dim("[" + main.code().title() + "]"));
        }
    }

    private static void nodes(Explanation explanation, PrintWriter out, Palette palette) {
        List<NodeReasons.Group> groups = explanation.nodes().groups();
        if (groups.isEmpty()) {
            return;
        }
        out.println();
        out.println(palette.bold("Whether the pod fits each node, and why not"));
        if (explanation.refusal() != null) {
            out.println(SafeText.line("  The scheduler does not try any node yet: " + explanation.refusal()));
        }
        Table table = new Table("count", "nodes", "reasons");
        for (NodeReasons.Group group : groups.subList(0, Math.min(groups.size(), MOST_GROUPS))) {
            table.row(
                    group.nodes().size(),
                    Phrases.some(group.nodes(), MOST_NAMES),
                    group.reasons().isEmpty()
                            ? "(the pod fits)"
                            : group.reasons().get(0));
            group.reasons().stream().skip(1).forEach(reason -> table.row("", "", reason));
        }
        table.print(out, palette);
        if (groups.size() > MOST_GROUPS) {
            out.println(palette.dim(
                    "  and " + (groups.size() - MOST_GROUPS) + " more groups; use -o json to list them all"));
        }
        if (!explanation.nodes().closest().isEmpty()) {
            out.println();
            out.println(palette.bold("The nodes that come closest to fitting"));
            Table closest = new Table("node", "what blocks the pod");
            for (NodeReasons.Near near : explanation.nodes().closest()) {
                for (int index = 0; index < near.reasons().size(); index++) {
                    closest.row(index == 0 ? near.node() : "", near.reasons().get(index));
                }
            }
            closest.print(out, palette);
        }
    }
}
