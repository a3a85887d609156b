/** The indexed view of a cluster: one writer, and immutable snapshots for any number of readers. */
@NullMarked
package io.schedlint.cluster;

import org.jspecify.annotations.NullMarked;
