/** The output of the check command. */
@NullMarked
package io.schedlint.report.check;

import org.jspecify.annotations.NullMarked;
