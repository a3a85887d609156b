/** Text formatting, and guesses at the node labels that an author meant. */
@NullMarked
package io.schedlint.advice.text;

import org.jspecify.annotations.NullMarked;
