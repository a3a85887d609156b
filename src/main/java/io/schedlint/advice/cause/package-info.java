/** What an explainer returns: a cause, and the remedies that may cure it. */
@NullMarked
package io.schedlint.advice.cause;

import org.jspecify.annotations.NullMarked;
