/** The commands. */
@NullMarked
package io.schedlint.cli;

import org.jspecify.annotations.NullMarked;
