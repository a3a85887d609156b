/** Explains a verdict to the user, and finds what to change. */
@NullMarked
package io.schedlint.advice;

import org.jspecify.annotations.NullMarked;
