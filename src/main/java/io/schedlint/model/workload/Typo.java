package io.schedlint.model.workload;

import java.util.List;

/**
 * A scheduling field that is misspelt or at the wrong level, and so has no effect.
 *
 * @param pointer where it is written
 * @param homes where it may have been meant; more than one only if they are equally near
 * @param isMovable its value can go to its one home as it is, and nothing stands there
 */
public record Typo(String pointer, List<String> homes, boolean isMovable) {}
