/** The configuration file's content. */
@NullMarked
package io.schedlint.model.settings;

import org.jspecify.annotations.NullMarked;
