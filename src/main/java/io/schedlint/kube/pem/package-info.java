/** Reads and writes PEM certificates and keys, for the webhook server and the Kubernetes client. */
@NullMarked
package io.schedlint.kube.pem;

import org.jspecify.annotations.NullMarked;
