/** Audits, explanations and what-ifs as text, JSON, HTML and PolicyReports. */
@NullMarked
package io.schedlint.report.audit;

import org.jspecify.annotations.NullMarked;
