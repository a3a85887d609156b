/** The flags that several commands share, and what they open. */
@NullMarked
package io.schedlint.cli.options;

import org.jspecify.annotations.NullMarked;
