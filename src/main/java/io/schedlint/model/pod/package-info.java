/** Pods and their specs. */
@NullMarked
package io.schedlint.model.pod;

import org.jspecify.annotations.NullMarked;
