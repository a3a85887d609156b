/** What the explainers share: the inquiry, a cause and its remedies. */
@NullMarked
package io.schedlint.advice.cause;

import org.jspecify.annotations.NullMarked;
