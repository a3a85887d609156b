package io.schedlint.cluster;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.Node;
import io.schedlint.model.storage.ClaimSpec;
import io.schedlint.model.storage.CsiNode;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageCapacity;
import io.schedlint.model.storage.StorageClass;
import io.schedlint.model.storage.VolumeAttachment;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Indexes storage objects for the volume filters. A change rebuilds it, except for the PersistentVolumes. */
public final class StorageIndex {
    static final Set<Kind> SOURCES =
            Set.of(Kind.STORAGE_CLASS, Kind.CSI_STORAGE_CAPACITY, Kind.VOLUME_ATTACHMENT, Kind.CSI_NODE);

    private final List<StorageClass> classes;
    private final VolumeIndex volumes;
    private final @Nullable Set<String> registeredDrivers;

    private final Map<String, List<StorageCapacity>> capacitiesByClass;
    private final Map<String, List<VolumeAttachment>> attachmentsByNode;

    private StorageIndex(StorageIndex base, VolumeIndex volumes) {
        this.volumes = volumes;
        classes = base.classes;
        registeredDrivers = base.registeredDrivers;
        capacitiesByClass = base.capacitiesByClass;
        attachmentsByNode = base.attachmentsByNode;
    }

    StorageIndex(ObjectStore store) {
        volumes = VolumeIndex.EMPTY;
        classes = store.list(Kind.STORAGE_CLASS, StorageClass.class);
        registeredDrivers = store.count(Kind.CSI_NODE) == 0
                ? null
                : store.list(Kind.CSI_NODE, CsiNode.class).stream()
                        .flatMap(node -> node.attachLimits().keySet().stream())
                        .collect(Collectors.toSet());

        capacitiesByClass = store.list(Kind.CSI_STORAGE_CAPACITY, StorageCapacity.class).stream()
                .collect(Collectors.groupingBy(StorageCapacity::className));
        attachmentsByNode = store.list(Kind.VOLUME_ATTACHMENT, VolumeAttachment.class).stream()
                .collect(Collectors.groupingBy(VolumeAttachment::nodeName));
    }

    StorageIndex with(VolumeIndex current) {
        return new StorageIndex(this, current);
    }

    public List<StorageClass> classes() {
        return classes;
    }

    /** The class that a claim gets, or empty for none. Of several defaults the newest wins, then the lowest name. */
    public String classOf(ClaimSpec claim) {
        if (claim.className() != null) {
            return claim.className();
        }
        return classes.stream()
                .filter(StorageClass::isDefault)
                .min(Comparator.comparing(
                        candidate -> Objects.requireNonNullElse(candidate.created(), Instant.MAX),
                        Comparator.<Instant>reverseOrder()))
                .map(StorageClass::name)
                .orElse("");
    }

    /** Smallest first. */
    public Collection<PersistentVolume> unclaimed(String className) {
        return volumes.unclaimed(className);
    }

    /** Groups that include every free volume that the node can reach. Nodes in one topology share a group instance. */
    public List<Collection<PersistentVolume>> unclaimedNear(String className, Node node) {
        return volumes.unclaimedNear(className, node);
    }

    public @Nullable PersistentVolume reservedFor(ObjectKey claim) {
        return volumes.reservedFor(claim);
    }

    public List<StorageCapacity> capacities(String className) {
        return capacitiesByClass.getOrDefault(className, List.of());
    }

    public List<VolumeAttachment> attachments(String node) {
        return attachmentsByNode.getOrDefault(node, List.of());
    }

    public boolean hasBoundVolumeOf(String className) {
        return volumes.hasClaimed(className);
    }

    /** If the view has no CSINodes at all, they are assumed not to have been exported, and this returns false. */
    public boolean isOnNoNode(String driver) {
        return registeredDrivers != null && !registeredDrivers.contains(driver);
    }
}
