/** One explainer for each family of causes. */
@NullMarked
package io.schedlint.advice.explain;

import org.jspecify.annotations.NullMarked;
