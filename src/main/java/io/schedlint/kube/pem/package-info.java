/** Certificates and keys as text, for the webhook and for its client. */
@NullMarked
package io.schedlint.kube.pem;

import org.jspecify.annotations.NullMarked;
