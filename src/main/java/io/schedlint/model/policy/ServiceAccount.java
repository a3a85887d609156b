package io.schedlint.model.policy;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;

/** Only its existence matters. */
public record ServiceAccount(ObjectKey key) implements ClusterObject {}
