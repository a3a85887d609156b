/** Devices, and the classes and claims by which pods ask for them. */
@NullMarked
package io.schedlint.model.device;

import org.jspecify.annotations.NullMarked;
