package io.schedlint.report.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.whatif.BlockingBudget;
import io.schedlint.whatif.WhatIfResult;
import io.schedlint.whatif.grow.PoolShape;
import io.schedlint.whatif.grow.ScaleUpResult;
import io.schedlint.whatif.roll.NodeUpgradeResult;
import io.schedlint.workloads.Fault;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code what-if -o json}. */
public final class WhatIfJson {
    private WhatIfJson() {}

    public static ObjectNode of(WhatIfResult consequences) {
        ObjectNode document = Json.NODES.objectNode();
        document.set("drainedNodes", Json.tree(consequences.nodes(true)));
        document.set("changedNodes", Json.tree(consequences.nodes(false)));
        document.putObject("addedNodes");
        document.put("evictedPods", consequences.evicted());
        document.set("workloads", faults(consequences.worse()));
        document.set("blockingBudgets", budgets(consequences.budgets()));
        document.set("barePods", AuditJson.names(consequences.barePods()));
        return document;
    }

    public static ObjectNode of(ScaleUpResult grown) {
        ObjectNode document = of(grown.consequences());
        ArrayNode nodes = document.putArray("newNodes");
        for (ScaleUpResult.Addition addition : grown.additions()) {
            document.withObjectProperty("addedNodes")
                    .put(addition.pool(), addition.nodes().size());
            addition.nodes()
                    .forEach(node -> nodes.addObject()
                            .put("name", node.name())
                            .put("pool", addition.pool())
                            .put("zone", PoolShape.zoneOf(node)));
        }
        document.set("unblocks", AuditJson.names(grown.unblocked()));
        document.set("stillWaiting", faults(grown.stillWaiting()));
        ArrayNode incurable = document.putArray("incurable");
        grown.incurable()
                .forEach(fault -> AuditJson.name(fault.name(), incurable.addObject())
                        .set("reasons", Json.tree(grown.obstaclesOf(fault))));
        return document;
    }

    /** @param added for each pool, how many nodes were added besides the surge nodes */
    public static ObjectNode of(NodeUpgradeResult upgrade, Map<String, Integer> added) {
        ObjectNode document = of(upgrade.consequences());
        document.set("addedNodes", Json.tree(added));
        ObjectNode roll = document.putObject("roll");
        roll.set("nodes", Json.tree(upgrade.nodes()));
        roll.put("surge", upgrade.surge()).put("completes", upgrade.stop() == null);
        roll.set("stop", stop(upgrade.stop()));
        roll.put("leastSurge", upgrade.leastSurge());
        roll.set("stopAtAnySurge", stop(upgrade.stopAtAnySurge()));
        return document;
    }

    private static JsonNode stop(NodeUpgradeResult.@Nullable Stop stop) {
        if (stop == null) {
            return Json.NODES.nullNode();
        }
        ObjectNode entry = Json.NODES.objectNode().put("step", stop.step()).put("node", stop.node());
        entry.set("workloads", AuditJson.names(stop.workloads()));
        entry.set("blockingBudgets", budgets(stop.budgets()));
        return entry;
    }

    private static ArrayNode faults(List<Fault> faults) {
        ArrayNode list = Json.NODES.arrayNode();
        faults.forEach(fault -> list.add(AuditJson.fault(fault).remove(List.of("since", "recordedMessage"))));
        return list;
    }

    private static ArrayNode budgets(List<BlockingBudget> budgets) {
        ArrayNode list = Json.NODES.arrayNode();
        budgets.forEach(budget -> list.addObject()
                .put("namespace", budget.namespace())
                .put("name", budget.name())
                .put("reason", budget.reason())
                .put("hint", budget.hint()));
        return list;
    }
}
