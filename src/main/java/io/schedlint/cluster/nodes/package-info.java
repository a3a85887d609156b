/** Nodes under dense numbers, so that a set of them is a bit set and a resource is a column. */
@NullMarked
package io.schedlint.cluster.nodes;

import org.jspecify.annotations.NullMarked;
