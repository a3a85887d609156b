/** Explains ResourceClaims (dynamic resource allocation). */
@NullMarked
package io.schedlint.advice.devices;

import org.jspecify.annotations.NullMarked;
