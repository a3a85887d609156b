/** A pod and its template. */
@NullMarked
package io.schedlint.model.pod;

import org.jspecify.annotations.NullMarked;
