/** The filters that read only the node itself. */
@NullMarked
package io.schedlint.filter.node;

import org.jspecify.annotations.NullMarked;
