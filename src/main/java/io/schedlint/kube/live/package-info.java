/** A running cluster: one listing of it, and a view that follows it. */
@NullMarked
package io.schedlint.kube.live;

import org.jspecify.annotations.NullMarked;
