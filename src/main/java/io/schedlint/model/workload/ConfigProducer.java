package io.schedlint.model.workload;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.List;

/**
 * An object of a release that has Secrets or ConfigMaps created, such as a Certificate, or gives the right to create them.
 *
 * @param kinds the kinds that it may create
 * @param names the names that they get in its namespace; empty if they may have any name, in any namespace
 */
public record ConfigProducer(ObjectKey key, List<Kind> kinds, List<String> names) implements ClusterObject {
    public boolean mayCreate(ObjectKey wanted) {
        return kinds.contains(wanted.kind())
                && (names.isEmpty() || (key.namespace().equals(wanted.namespace()) && names.contains(wanted.name())));
    }
}
