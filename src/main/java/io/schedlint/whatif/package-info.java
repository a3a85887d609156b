/** Simulates how a change to the nodes, or the loss of some nodes, affects the workloads. */
@NullMarked
package io.schedlint.whatif;

import org.jspecify.annotations.NullMarked;
