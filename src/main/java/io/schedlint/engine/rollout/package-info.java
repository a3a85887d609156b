/** What each workload controller does with old and new pods. */
@NullMarked
package io.schedlint.engine.rollout;

import org.jspecify.annotations.NullMarked;
