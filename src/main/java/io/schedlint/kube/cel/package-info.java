/** Evaluates CEL device selectors. The CEL library is loaded only when the first selector is evaluated. */
@NullMarked
package io.schedlint.kube.cel;

import org.jspecify.annotations.NullMarked;
