/** The reasons for which a pod is not created or not started. */
@NullMarked
package io.schedlint.engine.refusal;

import org.jspecify.annotations.NullMarked;
