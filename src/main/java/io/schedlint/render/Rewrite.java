package io.schedlint.render;

import io.schedlint.kube.manifest.ManifestFile;

/** A file, and the text that it should have. */
public record Rewrite(ManifestFile file, String text) {}
