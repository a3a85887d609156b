/** From template to pod: what controllers and admission plugins add, and what they refuse. */
@NullMarked
package io.schedlint.engine.admission;

import org.jspecify.annotations.NullMarked;
