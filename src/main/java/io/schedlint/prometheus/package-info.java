/** A client of Prometheus' query API. */
@NullMarked
package io.schedlint.prometheus;

import org.jspecify.annotations.NullMarked;
