package io.schedlint.render;

/**
 * A fix as an entry for the {@code patches} of a kustomization, which the user adds.
 *
 * @param file the kustomization
 * @param text the lines to paste, indented as the file is
 * @param extendsList the file has {@code patches} already, so the text is only the new entry
 */
public record OverlayPatch(String file, String text, boolean extendsList) {}
