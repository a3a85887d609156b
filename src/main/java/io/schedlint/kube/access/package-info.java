/** What a kubeconfig says about reaching a cluster. fabric8 reads less of it than kubectl does, and silently. */
@NullMarked
package io.schedlint.kube.access;

import org.jspecify.annotations.NullMarked;
