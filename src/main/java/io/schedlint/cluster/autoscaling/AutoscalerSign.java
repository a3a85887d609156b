package io.schedlint.cluster.autoscaling;

import io.schedlint.model.ObjectKey;

/**
 * An object that shows that nodes may be added, but not what they would be like.
 *
 * @param source what may add them, as a finding names it
 */
public record AutoscalerSign(ObjectKey object, String source) {}
