package io.schedlint.model.workload;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.List;

/** What is known of the names of a cluster's Secrets and ConfigMaps. Only {@code check} asks, and no view holds them. */
public interface ConfigNames {
    /** False if the object exists, and also if that is not known. */
    boolean isMissing(ObjectKey key);

    /** The names that are known to exist, among which a near miss may be. */
    default List<String> namesIn(Kind kind, String namespace) {
        return List.of();
    }
}
