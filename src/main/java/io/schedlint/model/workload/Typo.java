package io.schedlint.model.workload;

import java.util.List;

/**
 * A scheduling field that is misspelt or at the wrong level, and so has no effect.
 *
 * @param pointer where it is written
 * @param homes where it may have been meant; more than one only if they are equally near
 * @param isMovable whether there is one such place, it is unset, and the value can move there unchanged
 */
public record Typo(String pointer, List<String> homes, boolean isMovable) {}
