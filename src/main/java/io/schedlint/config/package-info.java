/** Reads the settings file. */
@NullMarked
package io.schedlint.config;

import org.jspecify.annotations.NullMarked;
