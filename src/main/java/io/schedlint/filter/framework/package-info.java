/** What all filters have in common. */
@NullMarked
package io.schedlint.filter.framework;

import org.jspecify.annotations.NullMarked;
