package io.schedlint.filter.volume;

import io.schedlint.model.node.Node;
import io.schedlint.model.storage.PersistentVolume;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The volumes that one claim could bind when this object was created, looked up by node without a full scan. */
final class CandidateVolumes {
    private final Predicate<PersistentVolume> suits;
    private final Function<Node, List<Collection<PersistentVolume>>> near;
    /** A zone's volumes are filtered once for all of its nodes. */
    private final IdentityHashMap<Collection<PersistentVolume>, List<PersistentVolume>> sifted =
            new IdentityHashMap<>();

    CandidateVolumes(Predicate<PersistentVolume> suits, Function<Node, List<Collection<PersistentVolume>>> near) {
        this.suits = suits;
        this.near = near;
    }

    static CandidateVolumes of(List<PersistentVolume> volumes) {
        return new CandidateVolumes(volume -> true, node -> List.of(volumes));
    }

    /** The smallest that the node can reach; null if there is none. */
    @Nullable
    PersistentVolume on(Node node, Set<String> except) {
        PersistentVolume best = null;
        for (Collection<PersistentVolume> group : near.apply(node)) {
            for (PersistentVolume volume : group.size() <= 1 ? group : sifted.computeIfAbsent(group, this::sift)) {
                if (suits.test(volume) && !except.contains(volume.name()) && volume.isReachableFrom(node)) {
                    best = best == null || PersistentVolume.SMALLEST_FIRST.compare(volume, best) < 0 ? volume : best;
                    break;
                }
            }
        }
        return best;
    }

    private List<PersistentVolume> sift(Collection<PersistentVolume> group) {
        return group.stream()
                .filter(suits)
                .sorted(PersistentVolume.SMALLEST_FIRST)
                .toList();
    }
}
