/** What remains of a review once it is answered: metrics, a log line, an Event. */
@NullMarked
package io.schedlint.server.record;

import org.jspecify.annotations.NullMarked;
