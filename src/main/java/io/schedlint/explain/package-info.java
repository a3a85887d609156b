/** Why one workload's pods find no node, node by node. */
@NullMarked
package io.schedlint.explain;

import org.jspecify.annotations.NullMarked;
