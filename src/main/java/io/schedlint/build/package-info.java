/** A step of the build, which the program never calls. */
@NullMarked
package io.schedlint.build;

import org.jspecify.annotations.NullMarked;
