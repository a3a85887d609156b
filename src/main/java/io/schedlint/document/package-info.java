/** JSON and YAML as text and as trees, with no knowledge of Kubernetes. */
@NullMarked
package io.schedlint.document;

import org.jspecify.annotations.NullMarked;
