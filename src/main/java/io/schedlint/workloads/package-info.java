/** Finds a cluster's top-level workloads, and holds what the audit, a what-if and rightsizing say about one. */
@NullMarked
package io.schedlint.workloads;

import org.jspecify.annotations.NullMarked;
