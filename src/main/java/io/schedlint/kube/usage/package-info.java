/** What containers use, from the metrics API and from Prometheus. */
@NullMarked
package io.schedlint.kube.usage;

import org.jspecify.annotations.NullMarked;
