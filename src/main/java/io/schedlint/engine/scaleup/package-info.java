/** Simulates what Karpenter and cluster-autoscaler do for pods that no node takes. */
@NullMarked
package io.schedlint.engine.scaleup;

import org.jspecify.annotations.NullMarked;
