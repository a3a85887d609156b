package io.schedlint.kube.api;

import io.schedlint.model.ObjectKey;
import java.io.IOException;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of one kind at a consistent read. etcd's resource version advances with writes to any kind, so the watch of
 * a quiet kind never reaches it. That watch has caught up once it has the newest object and no deleted ones.
 *
 * @param version etcd's resource version
 * @param newest the highest resource version among the objects
 * @param objects null for a kind with too many to read
 */
public record Checkpoint(
        long version, long newest, @Nullable Set<ObjectKey> objects) {

    public boolean isReachedAt(long watched, Supplier<Set<ObjectKey>> held) {
        return watched >= version || (objects != null && watched >= newest && objects.containsAll(held.get()));
    }

    public static long number(String resourceVersion) throws IOException {
        try {
            return Long.parseLong(resourceVersion);
        } catch (NumberFormatException e) {
            throw new IOException("its resource versions are not numbers, and cannot be compared", e);
        }
    }
}
