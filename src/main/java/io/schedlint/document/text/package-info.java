/** Parses YAML and JSON as kubectl does, and records the position of every value. */
@NullMarked
package io.schedlint.document.text;

import org.jspecify.annotations.NullMarked;
