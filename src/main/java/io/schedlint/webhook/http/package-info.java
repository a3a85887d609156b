/** The HTTPS endpoint: reading bodies within limits, and choosing the thread that reviews them. */
@NullMarked
package io.schedlint.webhook.http;

import org.jspecify.annotations.NullMarked;
