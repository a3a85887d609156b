/** Records each answered review as metrics, a log line and an Event. */
@NullMarked
package io.schedlint.server.record;

import org.jspecify.annotations.NullMarked;
