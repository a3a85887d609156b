/** Prose, and the names that people probably meant. */
@NullMarked
package io.schedlint.advice.words;

import org.jspecify.annotations.NullMarked;
