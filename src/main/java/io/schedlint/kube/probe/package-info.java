/** Asks the API server, in a dry run, what becomes of a template's pod. */
@NullMarked
package io.schedlint.kube.probe;

import org.jspecify.annotations.NullMarked;
