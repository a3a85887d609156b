/** Simulates admission, the workload's controller and the scheduler, and reaches the verdict. */
@NullMarked
package io.schedlint.engine;

import org.jspecify.annotations.NullMarked;
