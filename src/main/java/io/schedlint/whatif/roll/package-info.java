/** Nodes that are drained one after another, to be replaced or to go. */
@NullMarked
package io.schedlint.whatif.roll;

import org.jspecify.annotations.NullMarked;
