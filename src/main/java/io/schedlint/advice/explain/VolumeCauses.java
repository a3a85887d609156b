package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Patching;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.words.NearMiss;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.filter.Reason;
import io.schedlint.filter.volume.Binder;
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
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.ClaimSpec;
import io.schedlint.model.storage.CsiNode;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageCapacity;
import io.schedlint.model.storage.StorageClass;
import io.schedlint.model.workload.PatchOperation;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Explains claims that get no volume, and volumes that keep a pod off its nodes. */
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

    /** What stops the pod before any node is looked at. */
    static void explainClaims(Inquiry inquiry) {
        for (Mount mount : inquiry.chain().volumes().mounts()) {
            VolumeCauses causes = new VolumeCauses(inquiry, mount);
            switch (mount.state()) {
                case MISSING -> causes.reportMissing();
                case LOST, VOLUME_MISSING ->
                    causes.report(
                            Code.CLAIM_MISSING,
                            " is bound to the volume "
                                    + mount.existingClaim().spec().volumeName() + ", which does not exist",
                            "restore the volume, or make the claim anew");
                case DELETING ->
                    causes.report(Code.CLAIM_MISSING, " is being deleted", "let it go, and make the claim anew");
                case STUCK -> causes.reportStuck();
                case PROVISIONING, DELAYED, BOUND -> {}
            }
        }
    }

    static void explainPlacement(Inquiry inquiry, Suspects suspects) {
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

    private void reportMissing() {
        List<String> names =
                view.list(Kind.PERSISTENT_VOLUME_CLAIM, inquiry.workload().namespace(), Claim.class).stream()
                        .map(Claim::name)
                        .toList();
        String meant = NearMiss.misspelt(mount.claimName(), names);
        inquiry.add(new Cause(
                Code.CLAIM_MISSING,
                Weight.PASSING,
                field(inquiry, mount),
                claim + " does not exist in namespace " + inquiry.workload().namespace(),
                meant == null ? "create it; the pod waits until then" : "did you mean " + meant + "?",
                remedies -> {
                    Patching patching = inquiry.patching();
                    for (int index = 0; meant != null && index < patching.size(inquiry.field("volumes")); index++) {
                        String name = inquiry.field("volumes/" + index + "/persistentVolumeClaim/claimName");
                        if (mount.claimName().equals(patching.at(name))) {
                            remedies.add(Remedy.repair(
                                    "mount the claim " + meant + " instead of " + mount.claimName(),
                                    inquiry.patching().set(name, meant).patch()));
                        }
                    }
                }));
    }

    private void reportStuck() {
        ClaimSpec spec = mount.existingClaim().spec();
        List<String> classes =
                view.storage().classes().stream().map(StorageClass::name).toList();
        StorageClass storageClass = mount.storageClass();
        if (!spec.volumeName().isEmpty()) {
            report(
                    Code.CLAIM_UNBOUND,
                    " names the volume " + spec.volumeName() + ", which is missing, taken or does not suit it",
                    "create or release that volume");
        } else if (storageClass == null
                && view.storage().unclaimed(mount.className()).isEmpty()) {
            String meant = spec.className() == null
                    ? (classes.size() == 1 ? classes.get(0) : null)
                    : NearMiss.among(mount.className(), classes);
            String problem = spec.className() == null
                    ? " names no storage class, and the cluster has no default one"
                    : mount.className().isEmpty()
                            ? " asks for a volume without a class, and none is free"
                            : " asks for the StorageClass " + mount.className() + ", which does not exist";
            String hint = classes.isEmpty()
                    ? "create a StorageClass, or a volume for it"
                    : meant != null && spec.className() != null
                            ? "did you mean " + meant + "?"
                            : "set storageClassName (there is " + Prose.list(classes)
                                    + "), or mark a class as the default";
            inquiry.add(new Cause(
                    Code.CLAIM_UNBOUND,
                    Weight.PASSING,
                    field(inquiry, mount),
                    claim + problem,
                    hint,
                    remedies -> chooseClass(meant, remedies)));
        } else if (storageClass != null && storageClass.provisions()) {
            report(
                    Code.CLAIM_UNBOUND,
                    " waits for " + storageClass.provisioner() + " to make its volume, and nothing shows that it will",
                    "check that the provisioner of StorageClass " + storageClass.name()
                            + " runs, and read the claim's events");
        } else {
            reportNoVolume();
        }
    }

    /** Only a class that is known to work is offered. */
    private void chooseClass(@Nullable String name, List<Remedy> remedies) {
        StorageClass chosen =
                name == null ? null : view.find(ObjectKey.of(Kind.STORAGE_CLASS, name), StorageClass.class);
        String field = field(inquiry, mount);
        if (chosen != null
                && field.startsWith("/spec/volumeClaimTemplates")
                && (!chosen.provisions() || Binder.isServed(view, chosen))) {
            List<PatchOperation> patch = inquiry.patching()
                    .set(field + "/storageClassName", chosen.name())
                    .patch();
            String description = "take the volumes of " + mount.source().name() + " from StorageClass " + chosen.name();
            remedies.add(
                    mount.className().isEmpty()
                            ? Remedy.supply(description, patch)
                            : Remedy.repair(description, patch));
        }
    }

    private void explainDelayed(Suspects suspects) {
        StorageClass storageClass = Objects.requireNonNull(mount.storageClass());
        ClaimSpec spec = mount.existingClaim().spec();
        if (!storageClass.provisions()) {
            reportNoVolume();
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
                    " comes from StorageClass " + storageClass.name() + ", which makes volumes only for "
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

    private void reportNoVolume() {
        ClaimSpec spec = mount.existingClaim().spec();
        List<PersistentVolume> free = inquiry.chain().volumes().binder().free(mount.className());
        PersistentVolume closest = free.stream()
                .max(Comparator.comparing((PersistentVolume volume) -> Binder.suits(volume, spec))
                        .thenComparing(PersistentVolume::size))
                .orElse(null);
        String className = mount.className().isEmpty() ? "no class" : "class " + mount.className();
        String problem = closest == null ? "none is free" : closest.name() + " " + mismatch(closest, spec);
        String field = field(inquiry, mount);
        inquiry.add(new Cause(
                Code.CLAIM_UNBOUND,
                Weight.PASSING,
                field,
                claim + " needs a hand-made volume of " + className + " with " + spec.size() + " and "
                        + String.join(", ", spec.accessModes()) + ", but " + problem,
                "create such a volume, or change the claim to suit one that exists",
                remedies -> {
                    if (closest != null
                            && spec.size().exceeds(closest.size())
                            && field.startsWith("/spec/volumeClaimTemplates")) {
                        remedies.add(Remedy.concede(
                                "claim " + closest.size() + " instead of " + spec.size() + " for "
                                        + mount.source().name() + ", so each pod has less space",
                                inquiry.patching()
                                        .set(
                                                field + "/resources/requests/storage",
                                                closest.size().toString())
                                        .patch()));
                    }
                }));
    }

    private static String mismatch(PersistentVolume volume, ClaimSpec claim) {
        if (claim.size().exceeds(volume.size())) {
            return "has only " + volume.size()
                    + (claim.size().binary() && !volume.size().binary() ? " (G is less than Gi)" : "");
        }
        if (!volume.accessModes().containsAll(claim.accessModes())) {
            return "lists only " + String.join(", ", volume.accessModes());
        }
        if (!volume.volumeMode().equals(claim.volumeMode())) {
            return "has the volumeMode " + volume.volumeMode();
        }
        return Binder.suits(volume, claim)
                ? "is on a node that the pod cannot use, or goes to another of its claims"
                : "does not match its selector or attributes class";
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
                    NewNodes.labelled(inquiry, suspects.nodes(), labels, remedies);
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
