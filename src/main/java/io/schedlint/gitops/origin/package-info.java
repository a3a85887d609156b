/** Traces a field of a rendered object to the file that a person edits, through patches, values and variables. */
@NullMarked
package io.schedlint.gitops.origin;

import org.jspecify.annotations.NullMarked;
