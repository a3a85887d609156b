/** Why, in people's terms, and what to change. */
@NullMarked
package io.schedlint.advice;

import org.jspecify.annotations.NullMarked;
