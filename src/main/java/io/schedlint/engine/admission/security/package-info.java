/** The Pod Security standards, as the API server enforces them. */
@NullMarked
package io.schedlint.engine.admission.security;

import org.jspecify.annotations.NullMarked;
