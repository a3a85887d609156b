/** Formats the results of audit, explain, what-if and rightsize as text, JSON and PolicyReports. */
@NullMarked
package io.schedlint.report.audit;

import org.jspecify.annotations.NullMarked;
