/** Renders Helm charts and kustomizations, and traces findings and fixes back to the files that a person edits. */
@NullMarked
package io.schedlint.render;

import org.jspecify.annotations.NullMarked;
