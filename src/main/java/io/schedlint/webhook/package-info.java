/** The server: what `serve` and `demo` start, and how its parts are wired. */
@NullMarked
package io.schedlint.webhook;

import org.jspecify.annotations.NullMarked;
