/** Prose, and the labels that people probably meant. */
@NullMarked
package io.schedlint.advice.words;

import org.jspecify.annotations.NullMarked;
