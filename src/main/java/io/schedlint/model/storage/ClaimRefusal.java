package io.schedlint.model.storage;

import io.schedlint.model.Quantity;

/**
 * Why the API server would not create a claim that is in the manifests.
 *
 * @param policy the name of the LimitRange or ResourceQuota
 * @param actual what the claim asks for or, under a quota, what the namespace would then use
 */
public record ClaimRefusal(Type type, String policy, String resource, Quantity allowed, Quantity actual) {
    public enum Type {
        BELOW_LIMIT_RANGE,
        ABOVE_LIMIT_RANGE,
        ABOVE_QUOTA
    }
}
