/** Reads Kubernetes objects, built-in and custom, into the model. */
@NullMarked
package io.schedlint.kube.read;

import org.jspecify.annotations.NullMarked;
