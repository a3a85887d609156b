/** What a change to the nodes, or the loss of some, does to the workloads. */
@NullMarked
package io.schedlint.whatif;

import org.jspecify.annotations.NullMarked;
