/** How the set of nodes may change by itself: pools that grow, and taints that pass. */
@NullMarked
package io.schedlint.cluster.autoscaling;

import org.jspecify.annotations.NullMarked;
