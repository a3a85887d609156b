package io.schedlint.render;

import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Installer;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which release, Kustomization or Application has applied each object, and whether it would delete it again.
 *
 * @param objects everything that the input holds, whether or not it is applied
 */
public record Inventory(Map<ObjectKey, Installation> installations, Set<ObjectKey> objects) {
    public static final Inventory EMPTY = new Inventory(Map.of(), Set.of());

    /**
     * @param parent the installation that applies this one; null if the user named it
     * @param isComplete all of its objects are known
     * @param prunes it deletes what leaves its manifests
     * @param cascades its objects are deleted with it
     * @param prunable its objects, without those that are marked to be kept
     */
    public record Installation(
            @Nullable ObjectKey parent,
            boolean isComplete,
            boolean prunes,
            boolean cascades,
            Set<ObjectKey> prunable) {}

    /** A Helm upgrade deletes what the new release lacks, apart from hooks and what is marked to be kept. */
    static Inventory ofHelmRelease(Bundle bundle) {
        Set<ObjectKey> objects = new LinkedHashSet<>(bundle.keys());
        bundle.objects().forEach(object -> objects.add(object.key()));
        Set<ObjectKey> prunable = new LinkedHashSet<>(objects);
        prunable.removeAll(bundle.keptByHelm());
        return new Inventory(
                Map.of(ObjectKey.of(Installer.RELEASE, ""), new Installation(null, true, true, false, prunable)),
                objects);
    }

    Set<ObjectKey> deletedBy(Inventory after) {
        // An object may have moved into a new installation that could not be rendered.
        if (after.installations.entrySet().stream()
                .anyMatch(entry -> !entry.getValue().isComplete() && !installations.containsKey(entry.getKey()))) {
            return Set.of();
        }
        Set<ObjectKey> deleted = new LinkedHashSet<>();
        installations.forEach((key, installation) -> {
            if (deletesWhatIsGone(key, after)) {
                deleted.addAll(installation.prunable());
            }
        });
        deleted.removeAll(after.objects);
        return deleted;
    }

    private boolean deletesWhatIsGone(ObjectKey key, Inventory after) {
        Installation now = after.installations.get(key);
        if (now != null) {
            return now.isComplete() && now.prunes();
        }
        Installation before = Objects.requireNonNull(installations.get(key));
        ObjectKey parent = before.parent();
        return before.cascades()
                && (parent == null
                        || (Objects.requireNonNull(installations.get(parent))
                                        .prunable()
                                        .contains(key)
                                && deletesWhatIsGone(parent, after)));
    }
}
