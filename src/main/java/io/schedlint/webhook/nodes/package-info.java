/** Warns a person whose change to a node leaves workloads with nowhere to go. */
@NullMarked
package io.schedlint.webhook.nodes;

import org.jspecify.annotations.NullMarked;
