/** Immutable records: the parts of Kubernetes objects that scheduling depends on. An absent string is empty. */
@NullMarked
package io.schedlint.model;

import org.jspecify.annotations.NullMarked;
