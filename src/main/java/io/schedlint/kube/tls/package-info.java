/** The API calls behind self-managed certificates and the path token. */
@NullMarked
package io.schedlint.kube.tls;

import org.jspecify.annotations.NullMarked;
