/** The CPU and memory usage of pods and nodes, and the client of the metrics API. */
@NullMarked
package io.schedlint.kube.usage;

import org.jspecify.annotations.NullMarked;
