/** Evaluates the selectors of devices. Its library is loaded only once a selector is tried. */
@NullMarked
package io.schedlint.kube.cel;

import org.jspecify.annotations.NullMarked;
