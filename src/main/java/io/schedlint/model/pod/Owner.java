package io.schedlint.model.pod;

/** The controlling owner, in the namespace of what it owns. Its kind may be one that schedlint does not know. */
public record Owner(String kind, String name) {}
