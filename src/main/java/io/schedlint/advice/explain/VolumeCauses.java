package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Suspects;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.filter.Reason;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.result.Code;
import io.schedlint.model.storage.ClaimSpec;
import io.schedlint.model.storage.CsiNode;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageCapacity;
import io.schedlint.model.storage.StorageClass;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Explains volumes that keep a pod off its nodes. */
final class VolumeCauses {
    private final Inquiry inquiry;
    private final ClusterView view;
    private final Mount mount;
    private final String claim;

    private VolumeCauses(Inquiry inquiry, Mount mount) {
        this.inquiry = inquiry;
        this.mount = mount;
        view = inquiry.view();
        claim = "claim " + mount.claimName();
    }

    static void explain(Inquiry inquiry, Suspects suspects) {
        List<Mount> mounts = inquiry.chain().volumes().mounts();
        for (Mount mount : mounts) {
            VolumeCauses causes = new VolumeCauses(inquiry, mount);
            if (mount.volume() != null
                    && suspects.matters(suspects.rejectedFor(Reason.VOLUME_ELSEWHERE, Reason.VOLUME_ZONE))) {
                causes.explainTopology(mount.volume(), suspects);
            }
            if (mount.state() == Mount.State.DELAYED
                    && suspects.matters(suspects.rejectedFor(Reason.NO_VOLUME, Reason.NO_STORAGE))) {
                causes.explainDelayed(suspects);
            }
            if (mount.claim() != null && mount.claim().spec().isForOnePod() && !mount.isPerReplica()) {
                causes.explainSinglePod(suspects);
            }
        }
        BitSet full = suspects.rejectedFor(Reason.TOO_MANY_VOLUMES);
        if (suspects.matters(full)) {
            reportLimit(inquiry, mounts, full);
        }
        BitSet clashing = suspects.rejectedFor(Reason.DISK_CONFLICT);
        if (suspects.matters(clashing)) {
            inquiry.add(new Cause(
                    Code.VOLUME_IN_USE,
                    Weight.lastingIf(suspects.nodes().cardinality() < inquiry.needed()),
                    inquiry.field("volumes"),
                    "a disk that the pod names is mounted by another pod on " + inquiry.names(clashing),
                    "give each pod a disk of its own"));
        }
    }

    /** The JSON Pointer of a volume, or of the template that it comes from. */
    static String field(Inquiry inquiry, Mount mount) {
        int index = inquiry.workload().template().claims().stream()
                .map(Volume::name)
                .toList()
                .indexOf(mount.source().name());
        return index >= 0 ? "/spec/volumeClaimTemplates/" + index + "/spec" : inquiry.field("volumes");
    }

    private void explainDelayed(Suspects suspects) {
        StorageClass storageClass = Objects.requireNonNull(mount.storageClass());
        ClaimSpec spec = mount.existingClaim().spec();
        if (!storageClass.provisions()) {
            new ClaimCauses(inquiry, mount).reportNoVolume();
        } else if (!mount.existingClaim().selectedNode().isEmpty()) {
            report(
                    Code.VOLUME_TOPOLOGY,
                    " is being provisioned for the node "
                            + mount.existingClaim().selectedNode(),
                    "wait for it, or make the claim anew");
        } else if (!NodeSets.without(suspects.nodes(), view.nodes().matchingAny(storageClass.allowedTopologies()))
                .isEmpty()) {
            report(
                    Code.VOLUME_TOPOLOGY,
                    " comes from StorageClass " + storageClass.name() + ", whose allowedTopologies are "
                            + describe(storageClass.allowedTopologies()),
                    "use nodes there, or another class");
        } else if (!suspects.rejectedFor(Reason.NO_STORAGE).isEmpty()) {
            Quantity most = view.storage().capacities(storageClass.name()).stream()
                    .map(StorageCapacity::largestVolume)
                    .reduce(Quantity.ZERO, Quantity::max);
            report(
                    Code.STORAGE_CAPACITY,
                    " needs " + spec.size() + ", more than " + storageClass.provisioner() + " reports free for "
                            + inquiry.names(suspects.rejectedFor(Reason.NO_STORAGE)) + " (the most anywhere is " + most
                            + ")",
                    "claim less, or add storage to StorageClass " + storageClass.name());
        }
    }

    private void explainTopology(PersistentVolume volume, Suspects suspects) {
        BitSet reach = view.nodes().matchingAny(volume.nodeAffinity());
        boolean isByLabels = NodeSets.without(suspects.nodes(), reach).isEmpty();
        if (isByLabels && volume.zoneRequirements().isEmpty()) {
            return;
        }
        BitSet open =
                NodeSets.without(suspects.nodes(), suspects.rejectedFor(Reason.VOLUME_ELSEWHERE, Reason.VOLUME_ZONE));
        String place =
                isByLabels ? new LabelSelector(volume.zoneRequirements()).toString() : describe(volume.nodeAffinity());
        inquiry.add(new Cause(
                Code.VOLUME_TOPOLOGY,
                Weight.lastingIf(open.isEmpty() && mount.existingClaim().bound()),
                field(inquiry, mount),
                claim + " has the volume " + volume.name() + ", which is tied to " + place + ", "
                        + (open.isEmpty()
                                ? "where the pod has no node"
                                : "so the pod can go only to " + inquiry.names(open)),
                open.isEmpty() ? "add a node there, or move the data to a new volume" : "make room there",
                remedies -> {
                    List<Requirement> labels = isByLabels
                            ? volume.zoneRequirements()
                            : volume.nodeAffinity().get(0).expressions();
                    if (open.isEmpty()) {
                        NewNodes.labelled(inquiry, suspects.nodes(), labels, remedies);
                    }
                }));
    }

    private void explainSinglePod(Suspects suspects) {
        List<Pod> holders = inquiry.others(
                inquiry.chain().volumes().holders(mount), view.nodes().all());
        if (inquiry.wanted() > 1) {
            inquiry.add(new Cause(
                    Code.VOLUME_IN_USE,
                    Weight.lastingIf(inquiry.needed() > 1),
                    field(inquiry, mount),
                    claim + " is ReadWriteOncePod, so only 1 of the " + inquiry.wanted() + " pods can have it",
                    "run one replica, or use a StatefulSet with a claim for each"));
        }
        if (!holders.isEmpty() && !suspects.rejectedFor(Reason.CLAIM_IN_USE).isEmpty()) {
            report(
                    Code.VOLUME_IN_USE,
                    " is ReadWriteOncePod, and " + inquiry.names(holders) + " has it",
                    "stop that pod first, or work on a snapshot of the volume");
        }
    }

    private static void reportLimit(Inquiry inquiry, List<Mount> mounts, BitSet full) {
        String node = inquiry.nodes().node(full.nextSetBit(0)).name();
        CsiNode limits = Objects.requireNonNull(inquiry.view().find(ObjectKey.of(Kind.CSI_NODE, node), CsiNode.class));
        String driver = mounts.stream()
                .map(Mount::driver)
                .filter(limits.attachLimits()::containsKey)
                .findFirst()
                .orElse(Collections.min(limits.attachLimits().keySet()));
        long needed = Math.max(
                1,
                mounts.stream().filter(mount -> mount.driver().equals(driver)).count());
        int limit = limits.attachLimits().getOrDefault(driver, 0);
        inquiry.add(new Cause(
                Code.VOLUME_LIMIT,
                Weight.lastingIf(needed > limit),
                inquiry.field("volumes"),
                "the pod needs " + Prose.count(needed, "volume") + " of " + driver + ", and " + inquiry.names(full)
                        + " cannot attach that many more (" + node + " takes " + limit + " in all)",
                "use fewer volumes, move pods with volumes away, or add nodes",
                remedies -> NewNodes.like(inquiry, full, remedies)));
    }

    private void report(Code code, String problem, String hint) {
        inquiry.add(new Cause(code, Weight.PASSING, field(inquiry, mount), claim + problem, hint));
    }

    private static String describe(List<NodeSelectorTerm> terms) {
        return terms.stream()
                .limit(3)
                .map(term ->
                        new LabelSelector(term.expressions().isEmpty() ? term.fields() : term.expressions()).toString())
                .collect(Collectors.joining(" or "));
    }
}
