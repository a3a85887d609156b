/** Writes audit reports to the cluster, and elects the replica that writes them. */
@NullMarked
package io.schedlint.kube.reports;

import org.jspecify.annotations.NullMarked;
