/** Turns a fix into the steps that get a stored workload running, past the pods that it already has. */
@NullMarked
package io.schedlint.advice.live;

import org.jspecify.annotations.NullMarked;
