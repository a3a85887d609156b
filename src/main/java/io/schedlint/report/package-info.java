/** Judgements, written out for people and for programs. */
@NullMarked
package io.schedlint.report;

import org.jspecify.annotations.NullMarked;
