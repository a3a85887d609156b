/** Renders the audit as an HTML page, and holds the data that its templates read. */
@NullMarked
package io.schedlint.report.page;

import org.jspecify.annotations.NullMarked;
