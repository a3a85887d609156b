/** Holds what the webhook said of admitted workloads against what then happened to them. */
@NullMarked
package io.schedlint.prediction;

import org.jspecify.annotations.NullMarked;
