/** What the nodes and the quotas hold and have left, by requests. */
@NullMarked
package io.schedlint.capacity;

import org.jspecify.annotations.NullMarked;
