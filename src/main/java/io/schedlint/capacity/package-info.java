/** Computes the total and the free capacity of nodes, devices and quotas, and why each node rejects a pod. */
@NullMarked
package io.schedlint.capacity;

import org.jspecify.annotations.NullMarked;
