/** JSON trees without an object mapper, which is slow to start. */
@NullMarked
package io.schedlint.document.json;

import org.jspecify.annotations.NullMarked;
