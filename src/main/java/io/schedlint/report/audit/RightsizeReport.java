package io.schedlint.report.audit;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.text.Prose;
import io.schedlint.capacity.PoolCapacity;
import io.schedlint.capacity.Usage;
import io.schedlint.document.json.Json;
import io.schedlint.document.json.Patches;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.result.Fix;
import io.schedlint.report.Palette;
import io.schedlint.report.SafeText;
import io.schedlint.rightsize.HistoryCoverage;
import io.schedlint.rightsize.Rightsizing;
import io.schedlint.rightsize.Suggestion;
import io.schedlint.rightsize.UnblockingSuggestions;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The output of {@code rightsize}. */
public final class RightsizeReport {
    private static final int MOST_WORKLOADS = 20;
    private static final int MOST_LEFT_ALONE = 10;
    private static final int MOST_NAMES = 3;
    private static final List<String> RESOURCES = List.of(Resources.CPU, Resources.MEMORY);

    private final Rightsizing found;
    private final Kubectl kubectl;

    public RightsizeReport(Rightsizing found, Kubectl kubectl) {
        this.found = found;
        this.kubectl = kubectl;
    }

    public void print(PrintWriter out, Palette palette) {
        out.println(palette.dim(source()));
        out.println();
        pools(out, palette);
        suggestions(out, palette);
        if (!found.leftAlone().isEmpty()) {
            out.println();
            out.println(palette.bold("Workloads with requests that were left unchanged"));
            Table table = new Table("workload", "why");
            found.leftAlone().stream().limit(MOST_LEFT_ALONE).forEach(kept -> table.row(kept.name(), kept.reason()));
            table.print(out, palette);
            more(found.leftAlone().size() - MOST_LEFT_ALONE, out, palette);
        }
        gains(out, palette);
    }

    private String source() {
        HistoryCoverage history = found.history();
        if (history == null) {
            return "Usage comes from a single sample, so the suggested cpu is at least three times the usage, and memory is not lowered. To use history instead, pass --prometheus URL.";
        }
        return (history.isComplete()
                        ? "Usage comes from the last " + history.span()
                        : "Usage comes from " + history.span()
                                + " of history, which is all that Prometheus has within --since " + history.written())
                + ". Pools show the mean. Containers show the 95th percentile of cpu and the peak of memory.";
    }

    private void pools(PrintWriter out, Palette palette) {
        Table table = new Table("pool", "nodes", "cpu", "requested", "used", "memory", "requested", "used");
        for (PoolCapacity pool : found.pools()) {
            List<Object> cells = new ArrayList<>(List.of(Phrases.pool(pool), pool.nodes()));
            for (String resource : RESOURCES) {
                Usage usage = pool.usage(resource);
                cells.add(Phrases.amount(resource, usage.total()));
                cells.add(Phrases.amount(resource, usage.taken()) + " (" + usage.percent() + "%)");
                cells.add(Phrases.used(usage));
            }
            table.row(cells.toArray());
        }
        table.print(out, palette);
        String unmeasured = Phrases.unmeasured(found.pools());
        if (!unmeasured.isEmpty()) {
            out.println(palette.dim("  " + unmeasured));
        }
    }

    private void suggestions(PrintWriter out, Palette palette) {
        out.println();
        if (found.suggestions().isEmpty()) {
            out.println(palette.green("Found no requests to lower"));
            return;
        }
        out.println(palette.bold("Requested but not used, largest saving first"));
        Set<ObjectKey> needed = found.unblocks().stream()
                .flatMap(unblock -> unblock.changes().stream())
                .map(change -> change.part().key())
                .collect(Collectors.toSet());
        List<Suggestion> shown = IntStream.range(0, found.suggestions().size())
                .filter(index -> index < MOST_WORKLOADS
                        || needed.contains(found.suggestions().get(index).part().key()))
                .mapToObj(found.suggestions()::get)
                .toList();
        for (Suggestion suggestion : shown) {
            out.println("  " + palette.cyan(suggestion.name().toString()) + ", " + Prose.count(suggestion.pods(), "pod")
                    + ": frees " + freed(suggestion));
            for (Suggestion.Change change : suggestion.containers()) {
                for (String resource : change.lowered()) {
                    out.println(SafeText.line("    container %s: requests %s %s, uses %s; suggested %s"
                            .formatted(
                                    change.name(),
                                    resource,
                                    Prose.amount(resource, change.requested().get(resource)),
                                    used(change, resource),
                                    Prose.amount(resource, change.suggested().get(resource)))));
                }
                HistoryCoverage history = found.history();
                if (history != null
                        && !change.lowered().isEmpty()
                        && HistoryCoverage.isNotablyShorter(change.history(), history.covered())) {
                    out.println(palette.yellow("    container " + change.name() + " has only "
                            + HistoryCoverage.text(change.history()) + " of history"));
                }
            }
            if (suggestion.endsGuarantee()) {
                out.println(palette.yellow("    its pods would be Burstable, and no longer Guaranteed"));
            }
            out.println(
                    "    " + palette.dim(kubectl.instruction(suggestion.part().key(), suggestion.fix())));
        }
        more(found.suggestions().size() - shown.size(), out, palette);
    }

    private void gains(PrintWriter out, Palette palette) {
        List<String> lines = new ArrayList<>();
        found.unblocks().forEach(unblock -> lines.add(unblock.sentence() + " (" + unblock.name() + ")"));
        if (found.untried() > 0) {
            lines.add(Prose.count(found.untried(), "more waiting workload") + " not simulated");
        }
        for (PoolCapacity pool : found.pools()) {
            List<String> spare = spare(found.spareNodes(), pool);
            int now = spare(found.spareNodesNow(), pool).size();
            if (!spare.isEmpty()) {
                lines.add("pool %s: %s of %s could be removed (%s)%s"
                        .formatted(
                                Phrases.pool(pool),
                                spare.size(),
                                Prose.count(pool.nodes(), "node"),
                                Phrases.some(spare, MOST_NAMES),
                                found.suggestions().isEmpty()
                                        ? ""
                                        : " if you apply every suggestion, and " + (now == 0 ? "none" : now)
                                                + " with today's requests"));
            }
        }
        if (!found.suggestions().isEmpty()
                && found.spareNodes().values().stream().allMatch(List::isEmpty)) {
            lines.add(
                    "even if you apply every suggestion, no node can be removed while keeping enough room to survive the loss of another");
        }
        if (!lines.isEmpty()) {
            out.println();
            out.println(palette.bold(
                    found.suggestions().isEmpty()
                            ? "Nodes that could be removed today"
                            : "What you would gain by lowering these requests"));
            lines.forEach(line -> out.println("  " + SafeText.line(line)));
        }
    }

    public ObjectNode json() {
        ObjectNode document = Json.NODES.objectNode();
        HistoryCoverage history = found.history();
        document.putObject("usage")
                .put("source", history == null ? "sample" : "history")
                .put("since", history == null ? null : history.span())
                .put("requestedSince", history == null ? null : history.written());
        ArrayNode pools = document.putArray("pools");
        for (PoolCapacity pool : found.pools()) {
            ObjectNode entry = pools.addObject().put("name", pool.name()).put("nodes", pool.nodes());
            AuditJson.usage(RESOURCES.stream().map(pool::usage).toList(), "allocatable", "requested", entry);
            entry.put("unmeasuredPods", pool.unmeasured());
            entry.set("spareNodes", Json.tree(spare(found.spareNodes(), pool)));
            entry.set("spareNodesNow", Json.tree(spare(found.spareNodesNow(), pool)));
        }
        ArrayNode workloads = document.putArray("workloads");
        found.suggestions().forEach(suggestion -> workloads.add(json(suggestion, kubectl)));
        ArrayNode unblocks = document.putArray("unblocks");
        found.unblocks().forEach(unblock -> unblocks.add(json(unblock, kubectl)));
        document.put("untriedWorkloads", found.untried());
        ArrayNode leftAlone = document.putArray("leftAlone");
        found.leftAlone()
                .forEach(kept ->
                        AuditJson.name(kept.name(), leftAlone.addObject()).put("reason", kept.reason()));
        return document;
    }

    private static ObjectNode json(UnblockingSuggestions unblock, Kubectl kubectl) {
        ObjectNode entry =
                AuditJson.name(unblock.name(), Json.NODES.objectNode()).put("description", unblock.sentence());
        ArrayNode changes = entry.putArray("changes");
        unblock.changes().forEach(change -> changes.add(json(change, kubectl)));
        return entry;
    }

    static ObjectNode json(Suggestion suggestion, Kubectl kubectl) {
        ObjectNode entry =
                AuditJson.name(suggestion.name(), Json.NODES.objectNode()).put("pods", suggestion.pods());
        entry.set("frees", amounts(suggestion.freed()));
        ArrayNode containers = entry.putArray("containers");
        for (Suggestion.Change change : suggestion.containers()) {
            ObjectNode container = containers.addObject().put("name", change.name());
            container.set("requested", amounts(change.requested()));
            container.set("used", amounts(change.used()));
            container.set("suggested", amounts(change.suggested()));
            if (!change.history().isZero()) {
                container.put("history", HistoryCoverage.text(change.history()));
            }
        }
        Fix fix = suggestion.fix();
        entry.put("description", fix.description()).put("endsGuarantee", suggestion.endsGuarantee());
        entry.set("patch", Patches.toJson(fix.patch()));
        return entry.put("command", kubectl.patch(suggestion.part().key(), fix));
    }

    /** Such as "Deployment shop/api requests cpu 2500m and uses 100m". */
    static String idle(Suggestion suggestion) {
        List<String> phrases = new ArrayList<>();
        for (Suggestion.Change change : suggestion.containers()) {
            change.lowered()
                    .forEach(resource -> phrases.add("requests " + resource + " "
                            + Prose.amount(resource, change.requested().get(resource)) + " and uses "
                            + used(change, resource)
                            + (suggestion.containers().size() > 1 ? " in container " + change.name() : "")));
        }
        return suggestion.name() + " " + String.join(", ", phrases);
    }

    private static String used(Suggestion.Change change, String resource) {
        return Resources.isBytes(resource)
                ? Phrases.amount(resource, change.used().get(resource))
                : Prose.amount(resource, change.used().get(resource));
    }

    private static String freed(Suggestion suggestion) {
        return RESOURCES.stream()
                .filter(resource -> !suggestion.freed().get(resource).isZero())
                .map(resource -> Phrases.amount(resource, suggestion.freed().get(resource))
                        + (Resources.isBytes(resource) ? "" : " cpu"))
                .collect(Collectors.joining(" and "));
    }

    private static ObjectNode amounts(Resources resources) {
        ObjectNode amounts = Json.NODES.objectNode();
        RESOURCES.forEach(resource -> amounts.put(resource, Prose.amount(resource, resources.get(resource))));
        return amounts;
    }

    private static List<String> spare(Map<String, List<String>> byPool, PoolCapacity pool) {
        return byPool.getOrDefault(pool.name(), List.of());
    }

    private static void more(int count, PrintWriter out, Palette palette) {
        if (count > 0) {
            out.println(palette.dim("  and " + count + " more; use -o json to list them all"));
        }
    }
}
