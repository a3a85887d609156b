/** Explainers for claims and volumes. */
@NullMarked
package io.schedlint.advice.volumes;

import org.jspecify.annotations.NullMarked;
