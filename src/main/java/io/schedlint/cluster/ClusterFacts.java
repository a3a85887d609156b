package io.schedlint.cluster;

import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.Moment;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a view knows of its cluster beside the objects.
 *
 * @param serverVersion null where the API server was not asked
 * @param unreadableObjects holds {@link UnreadableObject}s
 */
record ClusterFacts(
        Moment moment, @Nullable KubernetesVersion serverVersion, Set<Kind> unreadable, ObjectStore unreadableObjects) {
    static final ClusterFacts NONE = new ClusterFacts(Moment.UNKNOWN, null, Set.of(), ObjectStore.EMPTY);
}
