/** Immutable records: the parts of Kubernetes objects that scheduling depends on. An absent text is empty. */
@NullMarked
package io.schedlint.model;

import org.jspecify.annotations.NullMarked;
