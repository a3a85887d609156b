/** Warns a person whose change to a node would make workloads unschedulable. */
@NullMarked
package io.schedlint.webhook.nodes;

import org.jspecify.annotations.NullMarked;
