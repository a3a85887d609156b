/** Writes audit reports to the cluster, and chooses the replica that does. */
@NullMarked
package io.schedlint.kube.reports;

import org.jspecify.annotations.NullMarked;
