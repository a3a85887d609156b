/** What nodes that do not exist yet could do for a pod. */
@NullMarked
package io.schedlint.engine.pools;

import org.jspecify.annotations.NullMarked;
