/** Explains what Kueue does with a workload, and suggests remedies. */
@NullMarked
package io.schedlint.advice.queue;

import org.jspecify.annotations.NullMarked;
