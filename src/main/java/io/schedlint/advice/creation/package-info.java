/** Explainers for a pod that is refused before it reaches the scheduler, or by its node. */
@NullMarked
package io.schedlint.advice.creation;

import org.jspecify.annotations.NullMarked;
