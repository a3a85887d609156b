/** How the manifest of each kind of workload is read. This package knows nothing of what the controllers do. */
@NullMarked
package io.schedlint.engine.kinds.schema;

import org.jspecify.annotations.NullMarked;
