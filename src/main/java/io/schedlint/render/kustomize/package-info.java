/** Builds a kustomization, finds which base or patch sets a field, and works out how to change it there. */
@NullMarked
package io.schedlint.render.kustomize;

import org.jspecify.annotations.NullMarked;
