package io.schedlint.filter.volume;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.Filter;
import io.schedlint.filter.Reason;
import io.schedlint.filter.Rejection;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Node;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.ClaimSpec;
import io.schedlint.model.storage.CsiDriver;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageCapacity;
import io.schedlint.model.storage.StorageClass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pod's claims: a bound volume's node affinity must hold, and each claim that waits for its first consumer
 * needs a volume of its own that the node can reach, or a provisioner that serves the node and has the space.
 */
final class VolumeBinding implements Filter {
    /**
     * A claim that waits for the scheduler.
     *
     * @param served the nodes that reach one of the candidates
     * @param provisionable the nodes for which its class may make a volume
     * @param spacious those where the driver has the space, or does not say
     */
    private record Delayed(
            Mount mount, List<PersistentVolume> candidates, NodeSet served, NodeSet provisionable, NodeSet spacious) {}

    private final ClusterView view;
    private final NodeTable nodes;
    private final Binder binder;
    private final List<Mount> mounts;
    private NodeSet reachable;
    private final List<Delayed> delayed = new ArrayList<>();

    VolumeBinding(ClusterView view, Binder binder, List<Mount> mounts) {
        this.view = view;
        this.binder = binder;
        this.mounts = mounts;
        nodes = view.nodes();
        reachable = nodes.all();
        for (Mount mount : mounts) {
            if (mount.volume() != null) {
                reachable = reachable.within(nodes.matchingAny(mount.volume().nodeAffinity()));
            } else if (mount.state() == Mount.State.DELAYED) {
                delayed.add(prepare(mount));
            }
        }
        delayed.sort(Comparator.comparing(
                claim -> claim.mount().existingClaim().spec().size()));
    }

    @Override
    public @Nullable String refusal() {
        boolean isStuck = false;
        for (Mount mount : mounts) {
            String claim = "persistentvolumeclaim \"" + mount.claimName() + "\"";
            if (mount.state() == Mount.State.LOST) {
                return claim + " bound to non-existent persistentvolume \""
                        + mount.existingClaim().spec().volumeName() + "\"";
            }
            if (mount.state() == Mount.State.DELETING) {
                return claim + " is being deleted";
            }
            isStuck |= mount.state() == Mount.State.STUCK;
        }
        return isStuck ? "pod has unbound immediate PersistentVolumeClaims" : null;
    }

    @Override
    public List<Rejection> reject(NodeSet among) {
        List<Rejection> rejections = new ArrayList<>(Rejection.of(Reason.VOLUME_ELSEWHERE, among.minus(reachable)));
        if (!delayed.isEmpty()) {
            for (Reason reason : List.of(Reason.NO_VOLUME, Reason.NO_STORAGE)) {
                rejections.addAll(Rejection.of(reason, among.where(node -> failure(node) == reason)));
            }
        }
        return rejections;
    }

    @Override
    public boolean admits(int node) {
        return reachable.contains(node) && failure(node) == null;
    }

    void bind(int node) {
        Map<String, PersistentVolume> matched = new HashMap<>();
        match(node, matched);
        for (Mount mount : mounts) {
            if (mount.state() == Mount.State.DELAYED) {
                PersistentVolume volume = matched.get(mount.claimName());
                binder.bind(mount.existingClaim(), volume != null ? volume : provisioned(mount, nodes.node(node)));
            } else if (mount.volume() != null && !mount.existingClaim().bound()) {
                binder.bind(mount.existingClaim(), mount.volume());
            }
        }
    }

    private @Nullable Reason failure(int node) {
        // A lone claim competes with no other, so which volume it would get need not be looked up.
        return delayed.size() == 1 && delayed.get(0).served().contains(node) ? null : match(node, new HashMap<>());
    }

    /** Gives the claims, smallest first, their volumes on a node. Returns why one gets none. */
    private @Nullable Reason match(int node, Map<String, PersistentVolume> matched) {
        for (Delayed claim : delayed) {
            PersistentVolume found = null;
            for (PersistentVolume volume :
                    claim.served().contains(node) ? claim.candidates() : List.<PersistentVolume>of()) {
                if (volume.isReachableFrom(nodes.node(node)) && !matched.containsValue(volume)) {
                    found = volume;
                    break;
                }
            }
            if (found != null) {
                matched.put(claim.mount().claimName(), found);
            } else if (!claim.provisionable().contains(node)) {
                return Reason.NO_VOLUME;
            } else if (!claim.spacious().contains(node)) {
                return Reason.NO_STORAGE;
            }
        }
        return null;
    }

    private Delayed prepare(Mount mount) {
        Claim claim = mount.existingClaim();
        StorageClass storageClass = Objects.requireNonNull(mount.storageClass());
        NodeSet provisionable = storageClass.provisions() && mount.obstacle() == Mount.Obstacle.NONE
                ? nodes.matchingAny(storageClass.allowedTopologies())
                : NodeSet.NONE;
        NodeSet spacious = nodes.all();
        CsiDriver driver = view.find(ObjectKey.of(Kind.CSI_DRIVER, storageClass.provisioner()), CsiDriver.class);
        if (driver != null && driver.reportsCapacity()) {
            spacious = NodeSet.NONE;
            for (StorageCapacity capacity : view.storage().capacities(storageClass.name())) {
                if (capacity.nodeTopology() != null && !claim.spec().size().exceeds(capacity.largestVolume())) {
                    spacious = spacious.plus(
                            nodes.matchingAll(capacity.nodeTopology().requirements()));
                }
            }
        }
        if (claim.selectedNode().isEmpty()) {
            List<PersistentVolume> candidates = binder.candidates(claim, storageClass.name());
            NodeSet served = NodeSet.union(candidates.stream()
                    .map(volume -> nodes.matchingAny(volume.nodeAffinity()))
                    .toList());
            return new Delayed(mount, candidates, served, provisionable, spacious);
        }
        provisionable = provisionable.within(nodes.matchingName(Requirement.equal("", claim.selectedNode())));
        return new Delayed(mount, List.of(), NodeSet.NONE, provisionable, spacious);
    }

    /** Only the driver knows where its volume will be usable; the node's zone is the usual answer for a disk. */
    private static PersistentVolume provisioned(Mount mount, Node node) {
        Claim claim = mount.existingClaim();
        ClaimSpec spec = claim.spec();
        String zone = node.labels().get(Labels.ZONE);
        List<NodeSelectorTerm> affinity = zone != null && spec.isForOneNode()
                ? List.of(new NodeSelectorTerm(List.of(Requirement.equal(Labels.ZONE, zone)), List.of()))
                : List.of();
        return new PersistentVolume(
                claim.namespace() + "/" + claim.name(),
                Map.of(),
                mount.className(),
                spec.size(),
                spec.accessModes(),
                spec.volumeMode(),
                spec.attributesClass(),
                affinity,
                claim.key(),
                false,
                false,
                mount.driver(),
                "");
    }
}
