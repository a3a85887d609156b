/** Workloads that are applied together: their order, their competition for room, and one verdict for all. */
@NullMarked
package io.schedlint.advice.release;

import org.jspecify.annotations.NullMarked;
