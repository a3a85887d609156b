/** Renders Argo CD's Applications and ApplicationSets. */
@NullMarked
package io.schedlint.gitops.argo;

import org.jspecify.annotations.NullMarked;
