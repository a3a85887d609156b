package io.schedlint.model.pod;

import io.schedlint.model.Effort;
import io.schedlint.model.storage.ClaimSpec;
import org.jspecify.annotations.Nullable;

/** A volume that scheduling depends on. Others (secrets, emptyDir and the like) are not kept. */
public sealed interface Volume {
    String name();

    /**
     * {@code persistentVolumeClaim}.
     *
     * @param template what a StatefulSet makes the claim from, if it does not exist
     */
    record Claimed(String name, String claimName, @Nullable ClaimSpec template) implements Volume {
        public Claimed(String name, String claimName) {
            this(name, claimName, null);
        }
    }

    /** {@code ephemeral}: its claim is named after the pod and the volume. */
    record Ephemeral(String name, ClaimSpec spec) implements Volume {}

    /**
     * A disk named in the pod itself.
     *
     * @param type awsElasticBlockStore, gcePersistentDisk, iscsi or rbd
     * @param id volumeID, pdName, iqn, or pool/image
     */
    record Disk(String name, String type, String id, boolean readOnly) implements Volume {
        public boolean conflictsWith(Disk other) {
            Effort.spend(1);
            boolean sharable = readOnly && other.readOnly && !type.equals("awsElasticBlockStore");
            return type.equals(other.type) && id.equals(other.id) && !sharable;
        }
    }
}
