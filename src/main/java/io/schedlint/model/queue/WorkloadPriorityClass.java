package io.schedlint.model.queue;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;

/** A priority that counts in Kueue's queues, and not for the pods. */
public record WorkloadPriorityClass(ObjectKey key, int value) implements ClusterObject {}
