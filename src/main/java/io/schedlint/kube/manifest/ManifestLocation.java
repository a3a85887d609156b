package io.schedlint.kube.manifest;

/**
 * Where an object is written.
 *
 * @param start offset of the object's first character; {@code end} is just past its last
 * @param template the file that Helm's {@code # Source:} comment names; empty if there is none
 */
public record ManifestLocation(ManifestFile file, int start, int end, int line, int column, String template) {}
