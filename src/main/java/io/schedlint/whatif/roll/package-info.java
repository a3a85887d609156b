/** Simulates a node upgrade, in which nodes are drained and replaced one after another. */
@NullMarked
package io.schedlint.whatif.roll;

import org.jspecify.annotations.NullMarked;
