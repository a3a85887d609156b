/** A Helm chart: which value makes a field, and how to set it. */
@NullMarked
package io.schedlint.render.helm;

import org.jspecify.annotations.NullMarked;
