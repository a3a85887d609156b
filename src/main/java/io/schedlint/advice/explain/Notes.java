package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.size.Part;
import io.schedlint.advice.size.UnitSlips;
import io.schedlint.advice.words.Prose;
import io.schedlint.advice.words.Vocabulary;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Labels;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** What is worth knowing about a workload even if it runs. */
final class Notes {
    private Notes() {}

    static void add(Inquiry inquiry) {
        noteTinyAmounts(inquiry);
        if (inquiry.assessment().doubts().hideNodes()) {
            return;
        }
        noteIdleRules(inquiry);
        List<Pod> victims = inquiry.assessment().today().simulation().victims();
        if (!victims.isEmpty() && !inquiry.assessment().doubts().gated()) {
            inquiry.add(new Cause(
                    Code.PREEMPTION,
                    Weight.NOTE,
                    inquiry.field("priorityClassName"),
                    "there is room only by preempting pods of lower priority, probably " + inquiry.names(victims),
                    "add nodes or request less if they should keep running"));
        }
        if (inquiry.assessment().placed() > 0) {
            inquiry.chain().volumes().mounts().forEach(mount -> noteAttachment(inquiry, mount));
        }
    }

    private static void noteTinyAmounts(Inquiry inquiry) {
        for (Part part : Part.containers(inquiry)) {
            Resources amounts = part.written().limits().orElse(part.written().requests());
            for (String resource : amounts.names()) {
                Quantity request = part.written().requests().get(resource);
                Quantity amount = UnitSlips.ofTiny(resource, request) != null ? request : amounts.get(resource);
                Quantity meant = UnitSlips.ofTiny(resource, amount);
                if (meant != null) {
                    String size = amount.millis() < 1000 ? "less than one byte" : Prose.count(amount.units(), "byte");
                    inquiry.add(new Cause(
                            Code.UNIT_SLIP,
                            Weight.NOTE,
                            part.pointer(),
                            part.title() + " has " + resource + " " + amount + ", which is " + size,
                            "did you mean " + meant + "?"));
                }
            }
        }
    }

    /** Anti-affinity passes every node that lacks its key. */
    private static void noteIdleRules(Inquiry inquiry) {
        for (AffinityTerm term : inquiry.pod().spec().podRules().antiAffinity()) {
            String key = term.topologyKey();
            if (inquiry.nodes().label(key).domainCount() > 0) {
                continue;
            }
            Vocabulary vocabulary = new Vocabulary(inquiry.view());
            if (vocabulary.poolFor(new Requirement(key, Requirement.Operator.EXISTS, List.of())) == null) {
                List<String> similar = vocabulary.similarKeys(key);
                inquiry.add(new Cause(
                        Code.TOPOLOGY_KEY,
                        Weight.NOTE,
                        AffinityCauses.field(inquiry, AffinityCauses.ANTI_AFFINITY, term) + "/topologyKey",
                        "no node has the label " + key + ", so this anti-affinity keeps nothing apart",
                        similar.isEmpty()
                                ? "label the nodes, or use " + Labels.HOSTNAME
                                : "did you mean " + similar.get(0) + "?"));
            }
        }
    }

    /** The scheduler does not check ReadWriteOnce: the pod is placed, and then waits for the volume to be attached. */
    private static void noteAttachment(Inquiry inquiry, Mount mount) {
        if (mount.claim() == null || !mount.claim().spec().isForOneNode() || mount.isPerReplica()) {
            return;
        }
        BitSet reach = NodeSets.copy(inquiry.chain().eligible());
        if (mount.volume() != null) {
            reach.and(inquiry.nodes().matchingAny(mount.volume().nodeAffinity()));
        }
        List<Pod> users = inquiry.view().pods().usingClaim(inquiry.workload().namespace(), mount.claimName());
        List<Pod> holders =
                new ArrayList<>(inquiry.others(users, inquiry.nodes().all()));
        Workload workload = inquiry.workload();
        OwnPods own = inquiry.assessment().submission().ownPods(inquiry.view());
        if (!inquiry.isDaemon() && inquiry.kind().keptForFirstNewPod(workload, inquiry.wanted()) > 0) {
            own.outdated().stream().filter(users::contains).forEach(holders::add);
        }
        // An affinity rule is the usual way to follow the volume, and a pod that stays has its volume already.
        if (holders.isEmpty()
                || own.current().size() >= inquiry.wanted()
                || !inquiry.pod().spec().podRules().affinity().isEmpty()
                || reach.equals(NodeSets.of(
                        Math.max(0, inquiry.nodes().number(holders.get(0).heldNode()))))) {
            return;
        }
        inquiry.add(new Cause(
                Code.VOLUME_ATTACHED,
                Weight.NOTE,
                VolumeCauses.field(inquiry, mount),
                "claim " + mount.claimName() + " is ReadWriteOnce and attached to "
                        + holders.get(0).heldNode() + " for " + inquiry.names(holders)
                        + ", so on any other node the pod is placed but cannot start",
                own.outdated().isEmpty()
                        ? "add a pod affinity to that pod, or use a ReadWriteMany volume"
                        : "use the Recreate strategy"));
    }
}
