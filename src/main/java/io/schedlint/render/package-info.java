/** Manifests that a tool makes, traced back to the files that a person edits. */
@NullMarked
package io.schedlint.render;

import org.jspecify.annotations.NullMarked;
