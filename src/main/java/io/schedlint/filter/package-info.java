/** kube-scheduler's filters, one class each under its upstream name, and the chain that runs them. */
@NullMarked
package io.schedlint.filter;

import org.jspecify.annotations.NullMarked;
