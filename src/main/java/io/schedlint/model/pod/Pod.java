package io.schedlint.model.pod;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pod that has not finished. Finished pods hold no resources and are not stored. A cluster has up to 150,000 pods, so
 * callers share equal labels, specs, owners and names between them.
 *
 * @param nodeName empty while it is Pending
 * @param foreseen whether it exists only in a simulation
 * @param waiting why it has no node yet, or has not started on it; else null
 * @param ignoredCodes the entries of the {@code schedlint.io/ignore} annotation
 */
public record Pod(
        String namespace,
        String name,
        Map<String, String> labels,
        PodSpec spec,
        @Nullable Owner owner,
        String nodeName,
        boolean ready,
        boolean terminating,
        boolean foreseen,
        @Nullable Waiting waiting,
        Set<String> ignoredCodes,
        AutoscalerFlags autoscalerFlags)
        implements ClusterObject {

    /**
     * @param since when the pod was created
     * @param message the scheduler's, from the PodScheduled condition; the kubelet's once it has a node
     * @param nominatedNode where preemption is making room for it
     */
    public record Waiting(Instant since, String message, String nominatedNode) {}

    /** A pod that is not cluster-autoscaler's own. */
    public Pod(
            String namespace,
            String name,
            Map<String, String> labels,
            PodSpec spec,
            @Nullable Owner owner,
            String nodeName,
            boolean ready,
            boolean terminating,
            boolean foreseen,
            @Nullable Waiting waiting,
            Set<String> ignoredCodes) {
        this(
                namespace,
                name,
                labels,
                spec,
                owner,
                nodeName,
                ready,
                terminating,
                foreseen,
                waiting,
                ignoredCodes,
                AutoscalerFlags.DEFAULTS);
    }

    public static Pod fresh(
            String namespace, String name, Map<String, String> labels, PodSpec spec, @Nullable Owner owner) {
        return new Pod(namespace, name, labels, spec, owner, "", false, false, true, null, Set.of());
    }

    @Override
    public ObjectKey key() {
        return new ObjectKey(Kind.POD, namespace, name);
    }

    public boolean isPlaced() {
        return !nodeName.isEmpty();
    }

    /** The node that it is bound to or nominated for; empty if none. */
    public String heldNode() {
        return isPlaced() || waiting == null ? nodeName : waiting.nominatedNode();
    }

    /** The same pod, running on a node. */
    public Pod on(String node) {
        return new Pod(
                namespace, name, labels, spec, owner, node, true, false, foreseen, null, ignoredCodes, autoscalerFlags);
    }

    /** The same pod on another node, with its readiness unchanged. */
    public Pod movedTo(String node) {
        return new Pod(
                namespace,
                name,
                labels,
                spec,
                owner,
                node,
                ready,
                terminating,
                foreseen,
                null,
                ignoredCodes,
                autoscalerFlags);
    }

    /** The same pod taken off its node, so that it holds no resources. */
    public Pod unbound(boolean isTerminating) {
        Waiting pending = new Waiting(Instant.EPOCH, "", "");
        return new Pod(
                namespace,
                name,
                labels,
                spec,
                owner,
                "",
                false,
                isTerminating,
                foreseen,
                pending,
                ignoredCodes,
                autoscalerFlags);
    }

    public Pod ownedBy(Owner controller) {
        return new Pod(
                namespace,
                name,
                labels,
                spec,
                controller,
                nodeName,
                ready,
                terminating,
                foreseen,
                waiting,
                ignoredCodes,
                autoscalerFlags);
    }

    /** The claims of its ephemeral volumes, which are deleted with it. */
    public List<ObjectKey> ephemeralClaims() {
        return spec.volumes().stream()
                .filter(Volume.Ephemeral.class::isInstance)
                .map(volume -> new ObjectKey(Kind.PERSISTENT_VOLUME_CLAIM, namespace, name + "-" + volume.name()))
                .toList();
    }

    public Pod named(String newName) {
        return new Pod(
                namespace,
                newName,
                labels,
                spec,
                owner,
                nodeName,
                ready,
                terminating,
                foreseen,
                waiting,
                ignoredCodes,
                autoscalerFlags);
    }

    public Pod withSpec(PodSpec newSpec) {
        return new Pod(
                namespace,
                name,
                labels,
                newSpec,
                owner,
                nodeName,
                ready,
                terminating,
                foreseen,
                waiting,
                ignoredCodes,
                autoscalerFlags);
    }

    /** A copy of bounded size with only what the pod takes from its node. Null if it holds no node. */
    public @Nullable Pod remainder() {
        if (heldNode().isEmpty()) {
            return null;
        }
        PodSpec rest = new PodSpec(
                spec.sizing().remainder(),
                NodeRules.NONE,
                PodRules.NONE,
                List.of(),
                spec.priority(),
                "",
                spec.schedulerName(),
                List.of(),
                List.of(),
                false,
                false);
        Waiting nominated = isPlaced() ? null : new Waiting(Instant.EPOCH, "", heldNode());
        return new Pod(namespace, name, Map.of(), rest, null, nodeName, ready, terminating, false, nominated, Set.of());
    }

    /** The claims that it mounts, ephemeral ones included. */
    public List<String> claimNames() {
        if (spec.volumes().isEmpty()) {
            return List.of();
        }
        List<String> names = new ArrayList<>();
        for (Volume volume : spec.volumes()) {
            if (volume instanceof Volume.Claimed claimed) {
                names.add(claimed.claimName());
            } else if (volume instanceof Volume.Ephemeral) {
                names.add(name + "-" + volume.name());
            }
        }
        return names;
    }

    /** Whether it is a mirror pod or a DaemonSet pod (of any API group), which never moves or outlives its node. */
    public boolean belongsToItsNode() {
        return isMirror() || (owner != null && owner.kind().startsWith(Kind.DAEMON_SET.title()));
    }

    public boolean isEvictedByDrain() {
        return isPlaced() && !terminating && !belongsToItsNode();
    }

    public boolean isMirror() {
        return owner != null && owner.kind().equals(Kind.NODE.title());
    }
}
