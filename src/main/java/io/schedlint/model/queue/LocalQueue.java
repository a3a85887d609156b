package io.schedlint.model.queue;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;

/** A namespace's way into a ClusterQueue. */
public record LocalQueue(ObjectKey key, String clusterQueue, boolean isStopped) implements ClusterObject {}
