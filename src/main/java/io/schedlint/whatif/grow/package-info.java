/** Simulates adding nodes to a copy of the cluster, and finds how many are needed. */
@NullMarked
package io.schedlint.whatif.grow;

import org.jspecify.annotations.NullMarked;
