/** The server's audit: on an interval, as gauges, as reports in the cluster, and as a page. */
@NullMarked
package io.schedlint.server.audit;

import org.jspecify.annotations.NullMarked;
