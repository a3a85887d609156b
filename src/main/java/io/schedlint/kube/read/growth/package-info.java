/** Readers of what adds nodes. */
@NullMarked
package io.schedlint.kube.read.growth;

import org.jspecify.annotations.NullMarked;
