/** Judges what already runs against the cluster as a change to its objects would leave it. */
@NullMarked
package io.schedlint.whatif.change;

import org.jspecify.annotations.NullMarked;
