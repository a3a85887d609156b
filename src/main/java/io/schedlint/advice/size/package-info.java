/** Explainers that compare a pod's requests with nodes and quotas. */
@NullMarked
package io.schedlint.advice.size;

import org.jspecify.annotations.NullMarked;
