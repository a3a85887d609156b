/** Nodes that are added to a copy of the cluster, and how many are needed. */
@NullMarked
package io.schedlint.whatif.grow;

import org.jspecify.annotations.NullMarked;
