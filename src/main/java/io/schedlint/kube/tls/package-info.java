/** The API calls behind self-managed certificates. */
@NullMarked
package io.schedlint.kube.tls;

import org.jspecify.annotations.NullMarked;
