/** What a change to the nodes, or the loss of some, does to the workloads. */
@NullMarked
package io.schedlint.audit.whatif;

import org.jspecify.annotations.NullMarked;
