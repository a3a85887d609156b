/** Renders a Helm chart, finds which value produces a field, and works out how to set it. */
@NullMarked
package io.schedlint.render.helm;

import org.jspecify.annotations.NullMarked;
