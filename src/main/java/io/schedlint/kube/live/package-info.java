/** Reads a running cluster: a one-time listing, a view kept current by watches, and dry runs of pods. */
@NullMarked
package io.schedlint.kube.live;

import org.jspecify.annotations.NullMarked;
