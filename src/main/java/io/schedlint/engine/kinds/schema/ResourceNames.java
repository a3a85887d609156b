package io.schedlint.engine.kinds.schema;

import io.schedlint.model.Kind;

/**
 * The names under which the API server knows a kind.
 *
 * @param shortName as kubectl takes it; empty for none
 */
public record ResourceNames(Kind kind, String plural, String shortName) {
    /** The name under which a ResourceQuota limits the number of such objects. */
    public String quotaName() {
        return "count/" + plural + (kind.group().isEmpty() ? "" : "." + kind.group());
    }
}
