package io.schedlint.advice.volumes;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.evidence.CandidateNodes;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.framework.Bound;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.CsiNode;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageCapacity;
import io.schedlint.model.storage.StorageClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Explains volumes that keep a pod off its nodes. */
public final class VolumeCauses {
    private final Evidence evidence;
    private final CandidateNodes candidateNodes;
    private final Mount mount;
    private final ClaimCauses claim;

    private VolumeCauses(Evidence evidence, Mount mount) {
        this.evidence = evidence;
        this.mount = mount;
        candidateNodes = evidence.candidateNodes();
        claim = new ClaimCauses(evidence, mount);
    }

    public static List<Cause> explain(Evidence evidence) {
        CandidateNodes candidateNodes = evidence.candidateNodes();
        List<Cause> causes = new ArrayList<>();
        if (!candidateNodes.nodes.isEmpty()) {
            evidence.chain().volumes().mounts().forEach(mount -> new VolumeCauses(evidence, mount).explain(causes));
        }
        candidateNodes.rejections.stream()
                .filter(found -> found.reason() == Reason.DRIVER_MISSING && candidateNodes.matters(found.nodes()))
                .forEach(found -> causes.add(Cause.of(Code.DRIVER_MISSING, evidence.field("volumes"))
                        .saying("the pod's volumes need the driver %s, which is not on %s"
                                .formatted(found.subject(), evidence.names(found.nodes())))
                        .hint("check why the driver's pods do not run there")));
        if (candidateNodes.matters(Reason.TOO_MANY_VOLUMES)) {
            causes.add(attachLimit(evidence, candidateNodes.rejectedFor(Reason.TOO_MANY_VOLUMES)));
        }
        if (candidateNodes.matters(Reason.DISK_CONFLICT)) {
            causes.add(Cause.of(Code.VOLUME_IN_USE, evidence.field("volumes"))
                    .saying("a disk that the pod names is mounted by another pod on "
                            + evidence.names(candidateNodes.rejectedFor(Reason.DISK_CONFLICT)))
                    .about(Bound.ONE_PER_NODE)
                    .hint("give each pod a disk of its own"));
        }
        return causes;
    }

    private void explain(List<Cause> causes) {
        if (mount.volume() != null && candidateNodes.matters(Reason.VOLUME_ELSEWHERE, Reason.VOLUME_ZONE)) {
            causes.addAll(ofTopology(mount.volume()));
        }
        if (mount.state() == Mount.State.DELAYED && candidateNodes.matters(Reason.NO_VOLUME, Reason.NO_STORAGE)) {
            Optional.ofNullable(ofDelay(Objects.requireNonNull(mount.storageClass())))
                    .ifPresent(causes::add);
        }
        if (mount.claim() == null || !mount.claim().spec().isForOnePod() || mount.isPerReplica()) {
            return;
        }
        if (evidence.wanted() > 1) {
            causes.add(claim.cause(
                            Code.VOLUME_IN_USE,
                            "is ReadWriteOncePod, so only 1 of the %s pods can use it".formatted(evidence.wanted()))
                    .about(Bound.SINGLE_POD_CLAIM)
                    .hint("run fewer pods", "use a StatefulSet with a claim for each pod")
                    .curedBy(fix -> fix.store(
                            "move the data to a claim with ReadWriteMany, if the storage allows it",
                            view -> mount.existingClaim().shared())));
        }
        List<Pod> holders = evidence.others(
                evidence.chain().volumes().holders(mount), evidence.nodes().all());
        if (!holders.isEmpty()
                && !candidateNodes.rejectedFor(Reason.CLAIM_IN_USE).isEmpty()) {
            causes.add(claim.cause(
                            Code.VOLUME_IN_USE,
                            "is ReadWriteOncePod and in use by %s".formatted(evidence.names(holders)))
                    .hint("stop that pod first, or use a snapshot of the volume"));
        }
    }

    private @Nullable Cause ofDelay(StorageClass storageClass) {
        Claim waiting = mount.existingClaim();
        String name = storageClass.name();
        if (!storageClass.provisions()) {
            return claim.noVolume();
        }
        if (mount.obstacle() != Mount.Obstacle.NONE) {
            return claim.obstacle();
        }
        if (!waiting.selectedNode().isEmpty()) {
            return claim.cause(Code.VOLUME_TOPOLOGY, "is being provisioned for the node " + waiting.selectedNode())
                    .hint("wait for the volume, or delete the claim and create it again");
        }
        if (!evidence.nodes().matchingAny(storageClass.allowedTopologies()).covers(candidateNodes.nodes)) {
            return claim.cause(
                            Code.VOLUME_TOPOLOGY,
                            "uses StorageClass %s, whose allowedTopologies are %s"
                                    .formatted(name, describe(storageClass.allowedTopologies())))
                    .hint("run the pod on nodes in those topologies, or use another class");
        }
        NodeSet cramped = candidateNodes.rejectedFor(Reason.NO_STORAGE);
        Quantity most = evidence.view().storage().capacities(name).stream()
                .map(StorageCapacity::largestVolume)
                .reduce(Quantity.ZERO, Quantity::max);
        return cramped.isEmpty()
                ? null
                : claim.cause(
                                Code.STORAGE_CAPACITY,
                                "needs %s, more than %s reports free for %s (the most anywhere is %s)"
                                        .formatted(
                                                waiting.spec().size(),
                                                storageClass.provisioner(),
                                                evidence.names(cramped),
                                                most))
                        .hint("request less, or add storage to StorageClass " + name);
    }

    private List<Cause> ofTopology(PersistentVolume volume) {
        boolean isByLabels = evidence.nodes().matchingAny(volume.nodeAffinity()).covers(candidateNodes.nodes);
        if (isByLabels && volume.zoneRequirements().isEmpty()) {
            return List.of();
        }
        NodeSet open =
                candidateNodes.nodes.minus(candidateNodes.rejectedFor(Reason.VOLUME_ELSEWHERE, Reason.VOLUME_ZONE));
        List<Requirement> labels = isByLabels
                ? volume.zoneRequirements()
                : volume.nodeAffinity().get(0).expressions();
        String place = isByLabels ? new LabelSelector(labels).toString() : describe(volume.nodeAffinity());
        String effect =
                open.isEmpty() ? "where the pod can use no node" : "so the pod can run only on " + evidence.names(open);
        Cause cause = claim.cause(
                Code.VOLUME_TOPOLOGY,
                "uses the volume %s, which is tied to %s, %s".formatted(volume.name(), place, effect));
        if (!open.isEmpty()) {
            return List.of(cause.hint("make room there"));
        }
        cause = cause.about(mount.existingClaim().bound() ? Bound.NO_NODE : null);
        if (!isByLabels
                && evidence.nodes().matchingAny(volume.nodeAffinity()).isEmpty()
                && labels.stream().anyMatch(label -> label.key().matches("(?i).*(hostname|/node|nodename|node-?id)"))) {
            return List.of(ofLostNode(cause, volume, labels));
        }
        return List.of(cause.hint("add a node there, or move the data to a new volume")
                .curedBy(fix -> new NewNodes(evidence, candidateNodes.nodes, fix).labelled(labels)));
    }

    /** No other node can stand in for the one that holds the disk. */
    private Cause ofLostNode(Cause cause, PersistentVolume volume, List<Requirement> labels) {
        Claim lost = mount.existingClaim();
        String node = new LabelSelector(labels).toString();
        String delete = "delete PersistentVolumeClaim " + lost.name()
                + (mount.isPerReplica() ? " and its pod" : " and create it again");
        return cause.hint("that node is gone: bring it back with its disk, or " + delete + ", which loses its data")
                .curedBy(fix -> {
                    new NewNodes(evidence, candidateNodes.nodes, fix)
                            .returned("bring back the node with " + node + " and its disk", labels);
                    fix.inCluster(
                            delete + ", which loses its data",
                            view -> view.edit()
                                    .remove(volume.key())
                                    .put(Claim.fresh(
                                            lost.namespace(),
                                            lost.name(),
                                            lost.spec().naming("")))
                                    .build());
                });
    }

    private static Cause attachLimit(Evidence evidence, NodeSet full) {
        String node = evidence.nodes().node(full.first()).name();
        Map<String, Integer> limits = Objects.requireNonNull(
                        evidence.view().find(ObjectKey.of(Kind.CSI_NODE, node), CsiNode.class))
                .attachLimits();
        List<String> drivers =
                evidence.chain().volumes().mounts().stream().map(Mount::driver).toList();
        String driver =
                drivers.stream().filter(limits::containsKey).findFirst().orElse(Collections.min(limits.keySet()));
        int needed = Math.max(1, Collections.frequency(drivers, driver));
        int limit = limits.getOrDefault(driver, 0);
        return Cause.of(Code.VOLUME_LIMIT, evidence.field("volumes"))
                .saying("the pod needs %s of %s, but %s cannot attach that many more (the limit on %s is %s)"
                        .formatted(Prose.count(needed, "volume"), driver, evidence.names(full), node, limit))
                .about(needed > limit ? Bound.NO_NODE : null)
                .hint("use fewer volumes, move pods with volumes away, or add nodes")
                .curedBy(fix -> new NewNodes(evidence, full, fix).alike());
    }

    private static String describe(List<NodeSelectorTerm> terms) {
        return terms.stream()
                .limit(3)
                .map(term ->
                        new LabelSelector(term.expressions().isEmpty() ? term.fields() : term.expressions()).toString())
                .collect(Collectors.joining(" or "));
    }
}
