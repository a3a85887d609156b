/** Objects that alter or refuse pods on their way in. */
@NullMarked
package io.schedlint.model.policy;

import org.jspecify.annotations.NullMarked;
