/** Nodes numbered consecutively, so that a set of nodes is a bit set and a resource is an array. */
@NullMarked
package io.schedlint.cluster.nodes;

import org.jspecify.annotations.NullMarked;
