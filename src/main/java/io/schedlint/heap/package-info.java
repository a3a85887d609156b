/** Keeps the process within its heap. */
@NullMarked
package io.schedlint.heap;

import org.jspecify.annotations.NullMarked;
