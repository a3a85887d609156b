package io.schedlint.filter.volume;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.node.FixedFilter;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.storage.PersistentVolume;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the zone and region labels of bound volumes. A node with none of those labels passes. */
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

    private static NodeSet failing(NodeTable nodes, List<Mount> mounts) {
        NodeSet zoned = NodeSet.union(PersistentVolume.ZONE_KEYS.stream()
                .map(key -> nodes.label(key).labelled())
                .toList());
        NodeSet passing = zoned;
        for (Mount mount : mounts) {
            if (mount.volume() == null) {
                continue;
            }
            for (Requirement zones : mount.volume().zoneRequirements()) {
                String stableKey = Labels.REPLACEMENTS.getOrDefault(zones.key(), zones.key());
                NodeSet matching = nodes.matching(new Requirement(stableKey, zones.operator(), zones.values()));
                matching = matching.minus(nodes.label(zones.key()).labelled());
                matching = matching.plus(nodes.matching(zones));
                passing = passing.within(matching);
            }
        }
        return zoned.minus(passing);
    }
}
