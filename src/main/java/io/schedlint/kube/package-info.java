/** Kubernetes' own formats, turned into the model. */
@NullMarked
package io.schedlint.kube;

import org.jspecify.annotations.NullMarked;
