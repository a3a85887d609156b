/** Predicts whether Kueue admits a workload, and with which flavors. */
@NullMarked
package io.schedlint.engine.queue;

import org.jspecify.annotations.NullMarked;
