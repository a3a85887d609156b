package io.schedlint.model.policy;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A ResourceQuota.
 *
 * @param hard {@code spec.hard}, which the status follows within moments; {@code status.hard} where there is no spec
 * @param used {@code status.used}; what it does not list is counted from the view
 * @param scopes {@code scopes} as Exists requirements, and {@code scopeSelector}; the key is the scope's name
 */
public record Quota(String namespace, String name, Resources hard, Resources used, List<Requirement> scopes)
        implements ClusterObject {

    @Override
    public ObjectKey key() {
        return new ObjectKey(Kind.RESOURCE_QUOTA, namespace, name);
    }

    public Quota withUsed(String resource, Quantity amount) {
        return new Quota(namespace, name, hard, used.with(resource, amount), scopes);
    }

    public Quota withHard(String resource, Quantity amount) {
        return new Quota(namespace, name, hard.with(resource, amount), used, scopes);
    }

    public Quota without(Predicate<String> names) {
        Map<String, Quantity> rest = new HashMap<>(hard.amounts());
        rest.keySet().removeIf(names);
        return new Quota(namespace, name, Resources.of(rest), used, scopes);
    }
}
