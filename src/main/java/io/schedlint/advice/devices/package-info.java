/** Explains claims for devices. */
@NullMarked
package io.schedlint.advice.devices;

import org.jspecify.annotations.NullMarked;
