package io.schedlint.kube.api;

import io.schedlint.model.ObjectKey;
import java.io.IOException;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where one kind stood at a consistent read. The store's version moves with every kind, so the watch of a quiet one does
 * not reach it; that watch has caught up once it has the newest object, and none that is gone.
 *
 * @param version the store's
 * @param newest the highest version among the objects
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
