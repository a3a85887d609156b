/** Finds out, with a server-side dry run, whether a template's pod is admitted and how it is mutated. */
@NullMarked
package io.schedlint.kube.probe;

import org.jspecify.annotations.NullMarked;
