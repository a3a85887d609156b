/** Follows a Flux or Argo CD repository down to its workloads, for {@code check --gitops}. */
@NullMarked
package io.schedlint.gitops;

import org.jspecify.annotations.NullMarked;
