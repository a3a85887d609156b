/** What the controller of each kind of workload does, with one class for each kind. */
@NullMarked
package io.schedlint.engine.kinds;

import org.jspecify.annotations.NullMarked;
