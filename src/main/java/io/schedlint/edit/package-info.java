/** Applies a patch to a manifest's text, and leaves the rest of the text as it is. */
@NullMarked
package io.schedlint.edit;

import org.jspecify.annotations.NullMarked;
