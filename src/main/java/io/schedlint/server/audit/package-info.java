/** The server's periodic audit, which is published as gauges, as reports in the cluster, and as a web page. */
@NullMarked
package io.schedlint.server.audit;

import org.jspecify.annotations.NullMarked;
