package io.schedlint.filter.volume;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.framework.Filter;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Volume;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that claims exist, that a ReadWriteOncePod claim is unused, and that an inline disk is free on the node. */
final class VolumeRestrictions implements Filter {
    private final Volumes volumes;
    private final List<Mount> mounts;
    private final List<Volume.Disk> disks;

    VolumeRestrictions(Volumes volumes, Pod pod, List<Mount> mounts) {
        this.volumes = volumes;
        this.mounts = mounts;
        disks = pod.spec().volumes().stream()
                .filter(Volume.Disk.class::isInstance)
                .map(Volume.Disk.class::cast)
                .toList();
    }

    @Override
    public @Nullable String refusal() {
        for (Mount mount : mounts) {
            if (mount.state() == Mount.State.MISSING) {
                return "persistentvolumeclaim \"" + mount.claimName() + "\" not found";
            }
        }
        return null;
    }

    @Override
    public List<Rejection> reject(NodeSet among) {
        NodeSet clashing = disks.isEmpty() ? NodeSet.NONE : among.where(this::holdsDisk);
        List<Rejection> rejections = new ArrayList<>(Rejection.of(Reason.DISK_CONFLICT, clashing));
        if (isClaimInUse()) {
            rejections.addAll(Rejection.of(Reason.CLAIM_IN_USE, among.minus(clashing)));
        }
        return rejections;
    }

    @Override
    public boolean admits(int node) {
        return !isClaimInUse() && (disks.isEmpty() || !holdsDisk(node));
    }

    private boolean isClaimInUse() {
        for (Mount mount : mounts) {
            if (mount.claim() != null && mount.claim().spec().isForOnePod() && volumes.isInUse(mount)) {
                return true;
            }
        }
        return false;
    }

    private boolean holdsDisk(int node) {
        for (Pod pod : volumes.podsOn(node)) {
            for (Volume volume : pod.spec().volumes()) {
                if (volume instanceof Volume.Disk held && disks.stream().anyMatch(held::conflictsWith)) {
                    return true;
                }
            }
        }
        return false;
    }
}
