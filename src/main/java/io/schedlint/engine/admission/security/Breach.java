package io.schedlint.engine.admission.security;

import org.jspecify.annotations.Nullable;

/**
 * A field that a Pod Security level forbids or demands.
 *
 * @param rule such as "must not set hostPID", to follow the name of the pod or container
 * @param container empty for the pod as a whole
 * @param demanded the value that meets the rule; null where only doing without does
 */
public record Breach(
        String pointer,
        String container,
        String rule,
        @Nullable Object demanded) {}
