/** Reads the manifest files that people apply, and records where each object is written. */
@NullMarked
package io.schedlint.kube.manifest;

import org.jspecify.annotations.NullMarked;
