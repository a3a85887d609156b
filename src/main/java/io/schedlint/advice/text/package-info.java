/** Prose, and the labels that people probably meant. */
@NullMarked
package io.schedlint.advice.text;

import org.jspecify.annotations.NullMarked;
