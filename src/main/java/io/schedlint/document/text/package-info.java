/** YAML and JSON text as kubectl reads it, with the place of every value. */
@NullMarked
package io.schedlint.document.text;

import org.jspecify.annotations.NullMarked;
