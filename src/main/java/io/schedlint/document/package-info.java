/** Reads and edits JSON and YAML documents, as text and as trees. */
@NullMarked
package io.schedlint.document;

import org.jspecify.annotations.NullMarked;
