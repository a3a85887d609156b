/** Decides how to answer an admission review. */
@NullMarked
package io.schedlint.webhook;

import org.jspecify.annotations.NullMarked;
