/** Explains, node by node, why one workload's pods cannot be scheduled. */
@NullMarked
package io.schedlint.explain;

import org.jspecify.annotations.NullMarked;
