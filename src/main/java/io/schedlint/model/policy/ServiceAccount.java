package io.schedlint.model.policy;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;

/** It matters only that it exists. */
public record ServiceAccount(ObjectKey key) implements ClusterObject {}
