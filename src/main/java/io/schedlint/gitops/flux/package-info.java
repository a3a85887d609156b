/** Renders Flux's Kustomizations and HelmReleases, with their sources, variables and values. */
@NullMarked
package io.schedlint.gitops.flux;

import org.jspecify.annotations.NullMarked;
