/** Kueue's objects, and what a workload asks of Kueue. */
@NullMarked
package io.schedlint.model.queue;

import org.jspecify.annotations.NullMarked;
