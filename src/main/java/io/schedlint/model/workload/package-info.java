/** What people apply: a template, a count and a way to roll out. */
@NullMarked
package io.schedlint.model.workload;

import org.jspecify.annotations.NullMarked;
