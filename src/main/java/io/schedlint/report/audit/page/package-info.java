/** What the audit page's templates read. */
@NullMarked
package io.schedlint.report.audit.page;

import org.jspecify.annotations.NullMarked;
