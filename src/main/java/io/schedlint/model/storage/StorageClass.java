package io.schedlint.model.storage;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.ObjectKey;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * @param provisioner an in-tree one is given as the CSI driver that replaced it
 * @param waitsForConsumer {@code volumeBindingMode: WaitForFirstConsumer}
 * @param allowedTopologies each term's {@code matchLabelExpressions}, as In requirements
 * @param created null in a manifest, which makes it the newest
 */
public record StorageClass(
        String name,
        String provisioner,
        boolean waitsForConsumer,
        List<NodeSelectorTerm> allowedTopologies,
        boolean isDefault,
        @Nullable Instant created)
        implements ClusterObject {

    private static final Set<String> BLOCK_DISKS = Set.of(
            "ebs.csi.aws.com",
            "ebs.csi.eks.amazonaws.com",
            "disk.csi.azure.com",
            "pd.csi.storage.gke.io",
            "diskplugin.csi.alibabacloud.com");

    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.STORAGE_CLASS, name);
    }

    /** Whether its driver makes block disks, and the claim asks for a filesystem that many nodes write to. */
    public boolean cannotShare(ClaimSpec claim) {
        return BLOCK_DISKS.contains(provisioner)
                && claim.accessModes().contains("ReadWriteMany")
                && claim.volumeMode().equals("Filesystem");
    }

    public boolean provisions() {
        return !provisioner.isEmpty() && !provisioner.equals("kubernetes.io/no-provisioner");
    }
}
