/** Finds capacity that is requested but not used, and what lowering the requests would make possible. */
@NullMarked
package io.schedlint.rightsize;

import org.jspecify.annotations.NullMarked;
