/** A kustomization: which base or patch writes a field, and how to change it there. */
@NullMarked
package io.schedlint.render.kustomize;

import org.jspecify.annotations.NullMarked;
