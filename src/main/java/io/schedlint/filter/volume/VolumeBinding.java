package io.schedlint.filter.volume;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.framework.Filter;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Effort;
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
import io.schedlint.model.storage.StorageClass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks the pod's claims: a bound volume's node affinity must hold, and each claim that waits for its first consumer
 * needs a volume of its own that the node can reach, or a provisioner that serves the node and has the space.
 */
final class VolumeBinding implements Filter {
    /**
     * A claim with WaitForFirstConsumer binding.
     *
     * @param provisionable the nodes for which its class may provision a volume
     * @param spacious the nodes where the driver has the space, or does not report capacity
     */
    private record Delayed(Mount mount, CandidateVolumes supply, NodeSet provisionable, NodeSet spacious) {}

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
        NodeSet provided = among;
        for (Delayed claim : delayed) {
            provided = provided.within(claim.provisionable()).within(claim.spacious());
        }
        NodeSet failing = among.minus(provided).where(node -> failure(node) != null);
        NodeSet cramped = failing.where(node -> failure(node) == Reason.NO_STORAGE);
        rejections.addAll(Rejection.of(Reason.NO_VOLUME, failing.minus(cramped)));
        rejections.addAll(Rejection.of(Reason.NO_STORAGE, cramped));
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
        return delayed.isEmpty() ? null : match(node, new HashMap<>());
    }

    /** Gives the claims, smallest first, their volumes on a node. Returns why one gets none. */
    private @Nullable Reason match(int node, Map<String, PersistentVolume> matched) {
        Set<String> used = new HashSet<>();
        for (Delayed claim : delayed) {
            Effort.spend(4);
            PersistentVolume found = claim.supply().on(nodes.node(node), used);
            if (found != null) {
                used.add(found.name());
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

        CsiDriver driver = view.find(ObjectKey.of(Kind.CSI_DRIVER, storageClass.provisioner()), CsiDriver.class);
        NodeSet spacious = driver != null && driver.reportsCapacity()
                ? binder.withSpace(storageClass.name(), claim.spec().size())
                : nodes.all();
        if (claim.selectedNode().isEmpty()) {
            return new Delayed(mount, binder.supply(claim, storageClass.name()), provisionable, spacious);
        }
        provisionable = provisionable.within(nodes.matchingName(Requirement.equal("", claim.selectedNode())));
        return new Delayed(mount, CandidateVolumes.of(List.of()), provisionable, spacious);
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
