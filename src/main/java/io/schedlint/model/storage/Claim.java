package io.schedlint.model.storage;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;

/**
 * A PersistentVolumeClaim.
 *
 * @param bound it names a volume and has the {@code pv.kubernetes.io/bind-completed} annotation
 * @param selectedNode the {@code volume.kubernetes.io/selected-node} annotation
 */
public record Claim(
        String namespace, String name, ClaimSpec spec, boolean bound, boolean lost, boolean deleting, String selectedNode)
        implements ClusterObject {

    /** As it is just after its creation. */
    public static Claim fresh(String namespace, String name, ClaimSpec spec) {
        return new Claim(namespace, name, spec, false, false, false, "");
    }

    @Override
    public ObjectKey key() {
        return new ObjectKey(Kind.PERSISTENT_VOLUME_CLAIM, namespace, name);
    }
}
