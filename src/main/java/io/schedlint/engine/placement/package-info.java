/** Creating and placing replicas on a view, without changing it. */
@NullMarked
package io.schedlint.engine.placement;

import org.jspecify.annotations.NullMarked;
