package io.schedlint.advice.creation;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.NodeRequirement;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Taint;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.PatchOperation;
import java.util.List;

/** Explains a pod that may be bound to a node whose operating system cannot run it. */
public final class SystemCauses {
    private SystemCauses() {}

    /** Notes a pod that specifies no operating system and could be scheduled on both Linux and Windows nodes. */
    public static List<Cause> notes(Evidence evidence) {
        NodeSet eligible = evidence.chain().eligible();
        NodeSet windows = evidence.nodes()
                .matching(Requirement.equal(Labels.OS, "windows"))
                .within(eligible);
        if (windows.isEmpty()
                || windows.equals(eligible)
                || !evidence.workload().template().traits().os().isEmpty()
                || NodeRequirement.alternatives(evidence).stream()
                        .flatMap(List::stream)
                        .anyMatch(nodeRequirement -> Labels.stable(
                                        nodeRequirement.requirement().key())
                                .equals(Labels.OS))) {
            return List.of();
        }
        NodeSet untainted = windows.where(
                node -> evidence.nodes().node(node).taints().stream().noneMatch(Taint::blocks));
        String why = untainted.isEmpty() ? "it tolerates the taints" : "no taint prevents that";
        return List.of(of(evidence, "linux")
                .saying(
                        "the pod selects no %s, so it may be scheduled on the Windows %s %s (%s), where a Linux image cannot start"
                                .formatted(
                                        Labels.OS,
                                        Prose.agreeing(untainted.orElse(windows).size(), "node", "nodes"),
                                        evidence.names(untainted.orElse(windows)),
                                        why)));
    }

    static Cause of(Evidence evidence, String os) {
        String selector = evidence.field("nodeSelector");
        return Cause.of(Code.OPERATING_SYSTEM, selector)
                .hint("select the pod's operating system", "")
                .curedBy(fix -> fix.supply(
                        "select " + Labels.OS + "=" + os,
                        "",
                        fix.patch().set(selector + PatchOperation.step(Labels.OS), os)));
    }
}
