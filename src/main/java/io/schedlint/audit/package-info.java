/** Judges what already runs. */
@NullMarked
package io.schedlint.audit;

import org.jspecify.annotations.NullMarked;
