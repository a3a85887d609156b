package io.schedlint.model.pod;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;

/**
 * An entry of {@code spec.resourceClaims}.
 *
 * @param source the name of the claim or template; empty where the document does not say
 */
public record ClaimReference(String name, String source, boolean isTemplate) {
    public ObjectKey key(String namespace) {
        return new ObjectKey(isTemplate ? Kind.RESOURCE_CLAIM_TEMPLATE : Kind.RESOURCE_CLAIM, namespace, source);
    }
}
