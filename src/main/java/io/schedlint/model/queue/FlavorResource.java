package io.schedlint.model.queue;

/** The unit in which Kueue keeps quota: one resource of one flavor. */
public record FlavorResource(String flavor, String resource) {}
