/** A cluster's devices, numbered consecutively, with the selectors that match them and the claims that hold them. */
@NullMarked
package io.schedlint.cluster.devices;

import org.jspecify.annotations.NullMarked;
