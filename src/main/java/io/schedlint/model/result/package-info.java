/** What schedlint says about a workload. */
@NullMarked
package io.schedlint.model.result;

import org.jspecify.annotations.NullMarked;
