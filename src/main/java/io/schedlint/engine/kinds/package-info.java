/** All that differs between the kinds of workload: one class for each. */
@NullMarked
package io.schedlint.engine.kinds;

import org.jspecify.annotations.NullMarked;
