package io.schedlint.model.storage;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A PersistentVolumeClaim.
 *
 * @param bound it names a volume and has the {@code pv.kubernetes.io/bind-completed} annotation
 * @param selectedNode the {@code volume.kubernetes.io/selected-node} annotation
 * @param created null in a manifest
 * @param refusal why the API server will not create a manifest's claim; null if it will
 */
public record Claim(
        String namespace,
        String name,
        ClaimSpec spec,
        boolean bound,
        boolean lost,
        boolean deleting,
        String selectedNode,
        @Nullable Instant created,
        @Nullable ClaimRefusal refusal)
        implements ClusterObject {

    public static Claim fresh(String namespace, String name, ClaimSpec spec) {
        return new Claim(namespace, name, spec, false, false, false, "", null, null);
    }

    public Claim boundTo(String volume) {

        return new Claim(namespace, name, spec.naming(volume), true, false, deleting, "", created, refusal);
    }

    @Override
    public ObjectKey key() {
        return new ObjectKey(Kind.PERSISTENT_VOLUME_CLAIM, namespace, name);
    }

    public Claim refused(ClaimRefusal why) {
        return new Claim(namespace, name, spec, false, false, false, "", null, why);
    }

    public Claim shared() {
        return new Claim(
                namespace,
                name,
                spec.with(List.of("ReadWriteMany"), spec.volumeName()),
                bound,
                lost,
                deleting,
                selectedNode,
                created,
                refusal);
    }
}
