/** The scheduler's DynamicResources filter: what a pod claims, and which devices a node can give it. */
@NullMarked
package io.schedlint.filter.devices;

import org.jspecify.annotations.NullMarked;
