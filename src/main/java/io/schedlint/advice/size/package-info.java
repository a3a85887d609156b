/** Explainers for what a pod asks for: requests against nodes and quotas. */
@NullMarked
package io.schedlint.advice.size;

import org.jspecify.annotations.NullMarked;
