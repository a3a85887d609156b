/** The HTTPS endpoint: reading bodies within limits, and choosing the thread that reviews them. */
@NullMarked
package io.schedlint.server.http;

import org.jspecify.annotations.NullMarked;
