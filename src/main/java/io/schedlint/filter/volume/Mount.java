package io.schedlint.filter.volume;

import io.schedlint.model.pod.Volume;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One of a pod's PersistentVolumeClaims, and its binding state.
 *
 * @param claim null if it is missing
 * @param className empty for none
 * @param volume the one that it has, or is about to get
 */
public record Mount(
        Volume source,
        String claimName,
        State state,
        @Nullable Claim claim,
        String className,
        @Nullable StorageClass storageClass,
        @Nullable PersistentVolume volume,
        Obstacle obstacle) {
    /** Why its StorageClass will not provision a volume, although the scheduler expects one. */
    public enum Obstacle {
        NONE,
        DRIVER_MISSING,
        CANNOT_SHARE
    }

    public enum State {
        MISSING,
        LOST,
        DELETING,
        /** It names a volume that does not exist. */
        VOLUME_MISSING,
        /** It should be bound before the pod is scheduled, and nothing will bind it. */
        STUCK,
        /** A provisioner will bind it before the pod is scheduled, but the volume's topology is not known yet. */
        PROVISIONING,
        /** It waits for the scheduler to choose a node. */
        DELAYED,
        BOUND
    }

    public Claim existingClaim() {
        return Objects.requireNonNull(claim);
    }

    /** Whether each replica has a claim of its own here. */
    public boolean isPerReplica() {
        return !(source instanceof Volume.Claimed claimed && claimed.template() == null);
    }

    /** The CSI driver whose attach limit it counts against; empty for none. */
    public String driver() {
        if (volume != null) {
            return volume.driver();
        }
        return storageClass == null ? "" : storageClass.provisioner();
    }

    /** Identifies the volume, and is the same for every pod that mounts it. */
    String identity(String namespace) {
        return volume != null ? volume.identity() : namespace + "/" + claimName;
    }
}
