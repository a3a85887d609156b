/** From one object's JSON to its record. */
@NullMarked
package io.schedlint.kube.read;

import org.jspecify.annotations.NullMarked;
