/** The list of all explainers, and the explainers for scheduling rules and rollouts. */
@NullMarked
package io.schedlint.advice.explain;

import org.jspecify.annotations.NullMarked;
