/** Writes and reads snapshots, which are clusters saved in a file. */
@NullMarked
package io.schedlint.kube.snapshot;

import org.jspecify.annotations.NullMarked;
