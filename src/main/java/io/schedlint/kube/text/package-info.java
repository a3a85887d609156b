/** YAML and JSON text as kubectl reads it, with the place of every value. */
@NullMarked
package io.schedlint.kube.text;

import org.jspecify.annotations.NullMarked;
