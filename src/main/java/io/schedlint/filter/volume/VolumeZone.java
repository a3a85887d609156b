package io.schedlint.filter.volume;

import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.Reason;
import io.schedlint.filter.node.FixedFilter;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.storage.PersistentVolume;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the zone and region labels of bound volumes. A node with none of those labels passes. */
final class VolumeZone extends FixedFilter {
    private final List<Mount> mounts;

    VolumeZone(NodeTable nodes, List<Mount> mounts) {
        super(Reason.VOLUME_ZONE, failing(nodes, mounts));
        this.mounts = mounts;
    }

    @Override
    public @Nullable String refusal() {
        for (Mount mount : mounts) {
            if (mount.state() == Mount.State.VOLUME_MISSING) {
                return "persistentvolume \"" + mount.existingClaim().spec().volumeName() + "\" not found";
            }
        }
        return null;
    }

    private static BitSet failing(NodeTable nodes, List<Mount> mounts) {
        BitSet zoned = new BitSet();
        PersistentVolume.ZONE_KEYS.forEach(key -> zoned.or(nodes.label(key).labelled()));
        BitSet passing = NodeSets.copy(zoned);
        for (Mount mount : mounts) {
            if (mount.volume() == null) {
                continue;
            }
            for (Requirement zones : mount.volume().zoneRequirements()) {
                String stableKey = Labels.REPLACEMENTS.getOrDefault(zones.key(), zones.key());
                BitSet matching = nodes.matching(new Requirement(stableKey, zones.operator(), zones.values()));
                matching.andNot(nodes.label(zones.key()).labelled());
                matching.or(nodes.matching(zones));
                passing.and(matching);
            }
        }
        return NodeSets.without(zoned, passing);
    }
}
