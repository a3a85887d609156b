/** Decides what an admission review is answered. */
@NullMarked
package io.schedlint.webhook;

import org.jspecify.annotations.NullMarked;
