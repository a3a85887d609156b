/** Workloads, their templates, and the manifests in which they are written. */
@NullMarked
package io.schedlint.model.workload;

import org.jspecify.annotations.NullMarked;
