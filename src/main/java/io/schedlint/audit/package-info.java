/** Judges every workload that a cluster has, and groups the faults by their causes. */
@NullMarked
package io.schedlint.audit;

import org.jspecify.annotations.NullMarked;
