/** The process that serves the webhook, the periodic audit and the metrics. */
@NullMarked
package io.schedlint.server;

import org.jspecify.annotations.NullMarked;
