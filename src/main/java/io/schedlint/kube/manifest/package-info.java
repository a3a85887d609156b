/** The files that people apply. */
@NullMarked
package io.schedlint.kube.manifest;

import org.jspecify.annotations.NullMarked;
