package io.schedlint.advice.text;

import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Severity;
import java.time.Duration;
import java.util.List;

/** Describes a scale-up that was simulated. */
public final class ScaleUpText {
    private ScaleUpText() {}

    /** Such as "will run after NodePool default adds 2 nodes, which takes it to 16 of its 20 cpus". */
    public static String promise(List<AddedNodes> scaleUp) {
        List<String> additions = scaleUp.stream()
                .map(added -> added.title() + " adds " + Prose.count(added.nodes(), "node"))
                .toList();
        AddedNodes.Limit limit = scaleUp.size() == 1 ? scaleUp.get(0).limit() : null;
        return "will run after " + Prose.list(additions)
                + (limit == null
                        ? ""
                        : ", which takes it to " + Prose.sum(limit.resource(), limit.used()) + " of its "
                                + amount(limit.resource(), limit.most()));
    }

    /** A routine scale-up is not a fault, so this is only a note. */
    public static Finding finding(List<AddedNodes> scaleUp) {
        return new Finding(Code.AUTOSCALER, Severity.NOTE, "", "the workload " + promise(scaleUp), "");
    }

    /** For pods that have been Pending for longer than a scale-up takes. */
    public static Finding overdue(List<AddedNodes> scaleUp, Duration time) {
        return new Finding(
                Code.AUTOSCALER,
                Severity.WARNING,
                "",
                "%s should add a node, but the pod has waited for more than %s minutes"
                        .formatted(
                                Prose.list(
                                        scaleUp.stream().map(AddedNodes::title).toList()),
                                time.toMinutes()),
                "read the autoscaler's Events and log: the cloud may have no such machine available, or a quota may be used up");
    }

    /** Such as "20 cpus", "64Gi of memory" or "4 nvidia.com/gpu". */
    public static String amount(String resource, Quantity amount) {
        String number = Prose.sum(resource, amount);
        boolean isOne = amount.millis() == 1000;
        return switch (resource) {
            case Resources.CPU -> number + (isOne || amount.millis() % 1000 != 0 ? " cpu" : " cpus");
            case KarpenterPool.NODES -> number + (isOne ? " node" : " nodes");
            case Resources.PODS -> number + (isOne ? " pod slot" : " pod slots");
            default -> number + (Resources.isBytes(resource) ? " of " : " ") + resource;
        };
    }
}
