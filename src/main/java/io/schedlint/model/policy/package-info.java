/** Objects that make admission change or reject pods. */
@NullMarked
package io.schedlint.model.policy;

import org.jspecify.annotations.NullMarked;
