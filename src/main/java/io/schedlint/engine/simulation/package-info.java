/** Creating and placing replicas on a view, without changing it. */
@NullMarked
package io.schedlint.engine.simulation;

import org.jspecify.annotations.NullMarked;
