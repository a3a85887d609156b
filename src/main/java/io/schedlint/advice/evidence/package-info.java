/** What every explainer may read: the assessment, and the nodes that the author evidently meant. */
@NullMarked
package io.schedlint.advice.evidence;

import org.jspecify.annotations.NullMarked;
