/** How the document of each kind of workload is read. It knows nothing of what the controllers do. */
@NullMarked
package io.schedlint.engine.kinds.schema;

import org.jspecify.annotations.NullMarked;
