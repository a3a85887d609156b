/** What Flux and Argo CD have in common: a controller renders an installer, with the objects that the others have applied. */
@NullMarked
package io.schedlint.gitops.controller;

import org.jspecify.annotations.NullMarked;
