/** Talks to Kubernetes, and reads its objects into schedlint's model. */
@NullMarked
package io.schedlint.kube;

import org.jspecify.annotations.NullMarked;
