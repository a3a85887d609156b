package io.schedlint.advice.size;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.CandidateNodes;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.NodeRequirement;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Kind;
import io.schedlint.model.Requirement;
import io.schedlint.model.policy.PriorityClass;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.PatchBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Explains full nodes that must each get a DaemonSet pod. Room has to be made on those very nodes. */
public final class DaemonSetCauses {
    private static final String OUTRANK = "give the DaemonSet a higher priority than the pods there";

    private DaemonSetCauses() {}

    public static List<Cause> explain(Evidence evidence) {
        CandidateNodes candidateNodes = evidence.candidateNodes();
        if (!candidateNodes.nodes.intersects(candidateNodes.required) || !RoomCauses.lacksRoom(evidence)) {
            return List.of();
        }
        List<Cause> causes = new ArrayList<>();
        NodeSet virtual = candidateNodes
                .rejectedFor(Reason.TOO_MANY_PODS, Reason.INSUFFICIENT)
                .where(node -> evidence.nodes().node(node).virtualNodeLabel() != null);
        if (!virtual.isEmpty()) {
            causes.add(keptOff(evidence, virtual));
        }
        for (Rejection rejection : candidateNodes.rejections) {
            NodeSet full = rejection.nodes().minus(virtual);
            if (!full.isEmpty() && rejection.reason() == Reason.TOO_MANY_PODS) {
                causes.add(RoomCauses.slots(evidence, full)
                        .hint(OUTRANK + ", or remove a pod there")
                        .curedBy(fix -> outrank(evidence, full, fix))
                        .curedBy(fix -> RoomCauses.raiseMaxPods(evidence, full, 1, fix)));
            } else if (!full.isEmpty() && rejection.reason() == Reason.INSUFFICIENT) {
                causes.add(RoomCauses.taken(
                        evidence,
                        rejection.subject(),
                        full,
                        holder -> OUTRANK + ", or make room" + holder,
                        fix -> makeRoom(evidence, full, fix)));
            }
        }
        return causes;
    }

    private static void makeRoom(Evidence evidence, NodeSet full, Remedies fix) {
        outrank(evidence, full, fix);
        SmallerRequests.toFit(evidence, evidence.candidateNodes().nodes, RoomCauses.LEAST_SHARE_WORTH_OFFERING, fix);
        new NewNodes(evidence, full, fix).enlarged();
    }

    /** The cause for full virtual nodes, which would not run a DaemonSet pod anyway. */
    private static Cause keptOff(Evidence evidence, NodeSet virtual) {
        Requirement mark =
                Objects.requireNonNull(evidence.nodes().node(virtual.first()).virtualNodeLabel());
        String terms = NodeRequirement.affinityField(evidence) + "/nodeSelectorTerms";
        Map<String, Object> notIn =
                PatchBuilder.fields("key", mark.key(), "operator", "NotIn", "values", mark.values());
        return Cause.of(Code.POD_SLOTS, evidence.specField())
                .saying("%s %s virtual (%s), with no room for a DaemonSet pod"
                        .formatted(evidence.names(virtual), Prose.is(virtual.size()), mark))
                .hint("keep the DaemonSet off such nodes", "")
                .curedBy(fix -> {
                    PatchBuilder patch = fix.patch();
                    if (patch.size(terms) == 0) {
                        patch.set(terms, List.of(Map.of("matchExpressions", List.of(notIn))));
                    }
                    IntStream.range(0, patch.size(terms))
                            .forEach(term -> patch.append(terms + "/" + term + "/matchExpressions", notIn));
                    fix.supply(
                            "require the node affinity %s NotIn %s"
                                    .formatted(mark.key(), mark.values().get(0)),
                            "",
                            patch);
                });
    }

    /** Offers the lowest PriorityClass above the nodes' pods, or else the highest one and system-node-critical. */
    private static void outrank(Evidence evidence, NodeSet full, Remedies fix) {
        int own = evidence.pod().spec().priority().rank();
        int highest = full.stream()
                .mapToObj(evidence.view().occupancy()::load)
                .flatMap(load -> load.pods().stream())
                .filter(pod -> !pod.belongsToItsNode()
                        && !PriorityClass.BUILT_IN.containsKey(
                                pod.spec().priority().className()))
                .mapToInt(pod -> pod.spec().priority().rank())
                .max()
                .orElse(own);
        List<PriorityClass> classes = evidence.view().list(Kind.PRIORITY_CLASS, "", PriorityClass.class).stream()
                .filter(found -> found.value() > own
                        && found.preemptionPolicy().equals(PriorityClass.PREEMPTS)
                        && !PriorityClass.BUILT_IN.containsKey(found.name()))
                .sorted(Comparator.comparingInt(PriorityClass::value))
                .toList();
        List<String> names = classes.stream()
                .filter(found -> found.value() > highest)
                .findFirst()
                .map(found -> List.of(found.name()))
                .orElseGet(() -> Stream.concat(
                                classes.stream()
                                        .skip(Math.max(0, classes.size() - 1))
                                        .map(PriorityClass::name),
                                Stream.of("system-node-critical"))
                        .toList());
        names.forEach(name -> fix.concede(
                "set priorityClassName to " + name,
                "its pods evict pods of lower priority from full nodes",
                fix.patch().set(evidence.field("priorityClassName"), name)));
    }
}
