package io.schedlint.model.storage;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A PersistentVolumeClaim.
 *
 * @param bound it names a volume and has the {@code pv.kubernetes.io/bind-completed} annotation
 * @param selectedNode the {@code volume.kubernetes.io/selected-node} annotation
 * @param created null in a manifest
 */
public record Claim(
        String namespace,
        String name,
        ClaimSpec spec,
        boolean bound,
        boolean lost,
        boolean deleting,
        String selectedNode,
        @Nullable Instant created)
        implements ClusterObject {

    /** As it is just after its creation. */
    public static Claim fresh(String namespace, String name, ClaimSpec spec) {
        return new Claim(namespace, name, spec, false, false, false, "", null);
    }

    public Claim boundTo(String volume) {
        ClaimSpec named = new ClaimSpec(
                spec.className(),
                spec.size(),
                spec.accessModes(),
                spec.volumeMode(),
                spec.attributesClass(),
                spec.selector(),
                volume);
        return new Claim(namespace, name, named, true, false, deleting, "", created);
    }

    @Override
    public ObjectKey key() {
        return new ObjectKey(Kind.PERSISTENT_VOLUME_CLAIM, namespace, name);
    }
}
