/** A workload's document, and changes to it. */
@NullMarked
package io.schedlint.model.manifest;

import org.jspecify.annotations.NullMarked;
