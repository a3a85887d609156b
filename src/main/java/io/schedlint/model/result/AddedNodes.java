package io.schedlint.model.result;

/** The nodes that an autoscaler will add to one pool for a workload. */
public record AddedNodes(String pool, int nodes) {}
