/** Nodes, and the sources of nodes that do not exist yet. */
@NullMarked
package io.schedlint.model.node;

import org.jspecify.annotations.NullMarked;
