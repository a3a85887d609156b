package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.creation.SystemCauses;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.size.UnitTypos;
import io.schedlint.advice.text.NodeLabelVocabulary;
import io.schedlint.advice.text.Prose;
import io.schedlint.advice.volumes.ClaimCauses;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/** What is worth knowing about a workload even if it runs. */
final class Notes {
    private Notes() {}

    static List<Cause> explain(Evidence evidence) {
        Assessment assessment = evidence.assessment();
        List<Cause> notes = new ArrayList<>(TypoCauses.notes(evidence));
        RequestShare.containers(evidence).forEach(part -> tinyAmounts(part, notes));
        if (assessment.uncertainties().nodesAreUnknown()) {
            return notes;
        }
        evidence.pod().spec().podRules().antiAffinity().forEach(term -> ineffectiveRule(evidence, term, notes));
        notes.addAll(SystemCauses.notes(evidence));
        notes.addAll(ScalerCauses.notes(evidence));
        List<Pod> victims = assessment.today().placement().victims();
        if (!victims.isEmpty() && !assessment.uncertainties().gated()) {
            notes.add(Cause.of(Code.PREEMPTION, evidence.field("priorityClassName"))
                    .saying("the workload fits only by preempting pods of lower priority, probably "
                            + evidence.names(victims))
                    .hint("to keep those pods running, add nodes or request less"));
        }
        if (assessment.placed() > 0) {
            evidence.chain().volumes().mounts().forEach(mount -> attachment(evidence, mount, notes));
        }
        if (assessment.nextRollout() != null) {
            notes.add(RolloutCauses.next(evidence, assessment.nextRollout()));
        }
        return notes;
    }

    private static void tinyAmounts(RequestShare part, List<Cause> notes) {
        Resources amounts = part.written().limits().orElse(part.written().requests());
        for (String resource : amounts.names()) {
            Quantity request = part.written().requests().get(resource);
            Quantity amount = UnitTypos.ofTiny(resource, request) != null ? request : amounts.get(resource);
            Quantity meant = UnitTypos.ofTiny(resource, amount);
            if (meant != null) {
                String size = amount.millis() < 1000 ? "less than one byte" : Prose.count(amount.units(), "byte");
                notes.add(Cause.of(Code.UNIT_SLIP, part.pointer())
                        .saying("%s has %s %s, which is %s".formatted(part.title(), resource, amount, size))
                        .hint(Prose.didYouMean(meant, "")));
            }
        }
    }

    /** Anti-affinity has no effect on nodes that lack its topology key. */
    private static void ineffectiveRule(Evidence evidence, AffinityTerm term, List<Cause> notes) {
        String key = term.topologyKey();
        NodeLabelVocabulary vocabulary = new NodeLabelVocabulary(evidence.view());
        if (evidence.nodes().label(key).domainCount() == 0
                && vocabulary.poolFor(new Requirement(key, Requirement.Operator.EXISTS, List.of())) == null) {
            String field = AffinityCauses.field(evidence, true, term) + "/topologyKey";
            notes.add(Cause.of(Code.TOPOLOGY_KEY, field)
                    .involving("podAntiAffinity", key)
                    .saying("no node has the label %s, so this anti-affinity has no effect".formatted(key))
                    .hint(Prose.didYouMean(
                            vocabulary.similarKey(key), "label the nodes, or use a key that they have")));
        }
    }

    /** The scheduler does not check ReadWriteOnce: the pod is placed, and then waits for the volume to be attached. */
    private static void attachment(Evidence evidence, Mount mount, List<Cause> notes) {
        if (mount.claim() == null || !mount.claim().spec().isForOneNode() || mount.isPerReplica()) {
            return;
        }
        NodeTable nodes = evidence.nodes();
        Workload workload = evidence.workload();
        OwnPods own = evidence.ownPods();
        NodeSet reach = evidence.chain()
                .eligible()
                .within(
                        mount.volume() == null
                                ? nodes.all()
                                : nodes.matchingAny(mount.volume().nodeAffinity()));
        List<Pod> users = evidence.view().pods().usingClaim(workload.namespace(), mount.claimName());
        List<Pod> holders = new ArrayList<>(evidence.others(users, nodes.all()));
        // Only a pod that is free to go to another node can be held up by the one that it replaces.
        int replicas = evidence.assessment().today().progress().replicas();
        if (RollsOut.of(workload).keptForFirstNewPod(workload, replicas) > 0) {
            own.outdated().stream().filter(users::contains).forEach(holders::add);
        }
        // Pod affinity is the usual way to follow the volume, and a pod that is kept has its volume already.
        if (holders.isEmpty()
                || own.current().size() >= evidence.wanted()
                || !evidence.pod().spec().podRules().affinity().isEmpty()) {
            return;
        }
        String node = holders.get(0).heldNode();
        if (!reach.equals(NodeSet.of(Math.max(0, nodes.number(node))))) {
            Cause note = new ClaimCauses(evidence, mount)
                    .cause(
                            Code.VOLUME_ATTACHED,
                            "is ReadWriteOnce and attached to %s for %s, so this pod cannot start if it is scheduled on another node"
                                    .formatted(node, evidence.names(holders)));
            notes.add(
                    own.outdated().isEmpty()
                            ? note.hint("keep the two pods on one node, or use a ReadWriteMany volume")
                            : note.hint("let the rollout delete the old pod first", "")
                                    .curedBy(fix -> RolloutCauses.loosen(evidence, fix)));
        }
    }
}
