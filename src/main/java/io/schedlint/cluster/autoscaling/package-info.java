/** How nodes change automatically: pools that scale up, and temporary taints that are removed. */
@NullMarked
package io.schedlint.cluster.autoscaling;

import org.jspecify.annotations.NullMarked;
