/** The filters about volumes, and the bindings that they share. */
@NullMarked
package io.schedlint.filter.volume;

import org.jspecify.annotations.NullMarked;
