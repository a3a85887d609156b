/** The connection to an API server, and its lists and watches. */
@NullMarked
package io.schedlint.kube.api;

import org.jspecify.annotations.NullMarked;
