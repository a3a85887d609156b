/** What the audit page's templates read. */
@NullMarked
package io.schedlint.report.page;

import org.jspecify.annotations.NullMarked;
