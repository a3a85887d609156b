/** Readers of pods, of what makes them and of what scales that. */
@NullMarked
package io.schedlint.kube.read.workload;

import org.jspecify.annotations.NullMarked;
