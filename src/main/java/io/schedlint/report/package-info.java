/** Formats judgements as text and as JSON. */
@NullMarked
package io.schedlint.report;

import org.jspecify.annotations.NullMarked;
