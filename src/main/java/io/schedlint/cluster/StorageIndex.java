package io.schedlint.cluster;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.storage.ClaimSpec;
import io.schedlint.model.storage.CsiNode;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageCapacity;
import io.schedlint.model.storage.StorageClass;
import io.schedlint.model.storage.VolumeAttachment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The storage objects, arranged for the volume filters. It is worked out again only after one of them changes. */
public final class StorageIndex {
    static final Set<Kind> SOURCES = Set.of(
            Kind.PERSISTENT_VOLUME,
            Kind.STORAGE_CLASS,
            Kind.CSI_STORAGE_CAPACITY,
            Kind.VOLUME_ATTACHMENT,
            Kind.CSI_NODE);

    private final List<StorageClass> classes;
    private final Map<String, List<PersistentVolume>> unclaimedByClass = new HashMap<>();
    private final Map<ObjectKey, PersistentVolume> byClaim = new HashMap<>();
    private final @Nullable Set<String> registeredDrivers;
    private final Set<String> classesInUse = new HashSet<>();
    private final Map<String, List<StorageCapacity>> capacitiesByClass;
    private final Map<String, List<VolumeAttachment>> attachmentsByNode;

    StorageIndex(ObjectStore store) {
        classes = store.list(Kind.STORAGE_CLASS, StorageClass.class);
        registeredDrivers = store.count(Kind.CSI_NODE) == 0
                ? null
                : store.list(Kind.CSI_NODE, CsiNode.class).stream()
                        .flatMap(node -> node.attachLimits().keySet().stream())
                        .collect(Collectors.toSet());
        for (PersistentVolume volume : store.list(Kind.PERSISTENT_VOLUME, PersistentVolume.class)) {
            if (volume.claimRef() != null) {
                byClaim.put(volume.claimRef(), volume);
                classesInUse.add(volume.className());
            } else if (volume.available()) {
                unclaimedByClass
                        .computeIfAbsent(volume.className(), unused -> new ArrayList<>())
                        .add(volume);
            }
        }
        unclaimedByClass.values().forEach(volumes -> volumes.sort(Comparator.comparing(PersistentVolume::size)));
        capacitiesByClass = store.list(Kind.CSI_STORAGE_CAPACITY, StorageCapacity.class).stream()
                .collect(Collectors.groupingBy(StorageCapacity::className));
        attachmentsByNode = store.list(Kind.VOLUME_ATTACHMENT, VolumeAttachment.class).stream()
                .collect(Collectors.groupingBy(VolumeAttachment::nodeName));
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
    public List<PersistentVolume> unclaimed(String className) {
        return unclaimedByClass.getOrDefault(className, List.of());
    }

    public @Nullable PersistentVolume reservedFor(ObjectKey claim) {
        return byClaim.get(claim);
    }

    public List<StorageCapacity> capacities(String className) {
        return capacitiesByClass.getOrDefault(className, List.of());
    }

    public List<VolumeAttachment> attachments(String node) {
        return attachmentsByNode.getOrDefault(node, List.of());
    }

    public boolean hasBoundVolumeOf(String className) {
        return classesInUse.contains(className);
    }

    /** A view without any CSINode has left the kind out. */
    public boolean isOnNoNode(String driver) {
        return registeredDrivers != null && !registeredDrivers.contains(driver);
    }
}
