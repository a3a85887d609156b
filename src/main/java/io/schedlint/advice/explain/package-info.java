/** The list of explainers, and those for the rules of placing and rolling out. */
@NullMarked
package io.schedlint.advice.explain;

import org.jspecify.annotations.NullMarked;
