/** Room that is reserved and not used, and what giving it back would buy. */
@NullMarked
package io.schedlint.rightsize;

import org.jspecify.annotations.NullMarked;
