/** Compares the webhook's verdicts on admitted workloads with what then happened to those workloads. */
@NullMarked
package io.schedlint.prediction;

import org.jspecify.annotations.NullMarked;
