/** Claims, volumes and what serves them. */
@NullMarked
package io.schedlint.model.storage;

import org.jspecify.annotations.NullMarked;
