/** Reads an earlier revision of the input from git, without touching the working tree. */
@NullMarked
package io.schedlint.git;

import org.jspecify.annotations.NullMarked;
