/** Finds a cluster's top-level workloads, and holds the results that the audit, what-if and rightsizing share. */
@NullMarked
package io.schedlint.workloads;

import org.jspecify.annotations.NullMarked;
