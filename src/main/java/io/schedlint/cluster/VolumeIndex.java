package io.schedlint.cluster;

import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Node;
import io.schedlint.model.storage.PersistentVolume;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.TreePSet;

/** PersistentVolumes by claim, and free ones by class and topology. Updated incrementally, as there may be many. */
final class VolumeIndex {
    static final VolumeIndex EMPTY = new VolumeIndex(new ByLabel<>(), HashTreePMap.empty(), HashTreePMap.empty());

    private static final String NODE_NAME = "metadata.name";

    private record Free(TreePSet<PersistentVolume> bySize, ByLabel<PersistentVolume> byPlace) {
        static final Free NONE = new Free(TreePSet.empty(PersistentVolume.SMALLEST_FIRST), new ByLabel<>());

        Free change(PersistentVolume volume, boolean add) {
            ByLabel<PersistentVolume> places =
                    volume.nodeAffinity().isEmpty() ? byPlace.changeSelecting(List.of(), volume, add) : byPlace;
            for (NodeSelectorTerm term : volume.nodeAffinity()) {
                List<Requirement> requirements = new ArrayList<>(term.expressions());
                term.fields()
                        .forEach(field ->
                                requirements.add(new Requirement(NODE_NAME, field.operator(), field.values())));
                places = places.changeSelecting(requirements, volume, add);
            }
            return new Free(add ? bySize.plus(volume) : bySize.minus(volume), places);
        }
    }

    /** Under the claim's namespace and name. */
    private final ByLabel<PersistentVolume> byClaim;

    private final PMap<String, Integer> claimedByClass;
    private final PMap<String, Free> freeByClass;

    private VolumeIndex(
            ByLabel<PersistentVolume> byClaim, PMap<String, Integer> claimedByClass, PMap<String, Free> freeByClass) {
        this.byClaim = byClaim;
        this.claimedByClass = claimedByClass;
        this.freeByClass = freeByClass;
    }

    VolumeIndex change(PersistentVolume volume, boolean add) {
        ObjectKey claim = volume.claimRef();
        String className = volume.className();
        if (claim != null) {
            return new VolumeIndex(
                    byClaim.change(claim.namespace(), claim.name(), volume, add),
                    claimedByClass.plus(className, claimedByClass.getOrDefault(className, 0) + (add ? 1 : -1)),
                    freeByClass);
        }
        return volume.available()
                ? new VolumeIndex(
                        byClaim,
                        claimedByClass,
                        freeByClass.plus(className, free(className).change(volume, add)))
                : this;
    }

    Collection<PersistentVolume> unclaimed(String className) {
        return free(className).bySize;
    }

    List<Collection<PersistentVolume>> unclaimedNear(String className, Node node) {
        return free(className)
                .byPlace
                .maySelect(key ->
                        key.equals(NODE_NAME) ? node.name() : node.labels().get(key));
    }

    @Nullable
    PersistentVolume reservedFor(ObjectKey claim) {
        return byClaim.get(claim.namespace(), claim.name()).stream()
                .max(Comparator.comparing(PersistentVolume::name))
                .orElse(null);
    }

    boolean hasClaimed(String className) {
        return claimedByClass.getOrDefault(className, 0) > 0;
    }

    private Free free(String className) {
        return freeByClass.getOrDefault(className, Free.NONE);
    }
}
