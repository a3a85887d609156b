/** Reads a kubeconfig's connection and login settings. fabric8 silently ignores some that kubectl uses. */
@NullMarked
package io.schedlint.kube.access;

import org.jspecify.annotations.NullMarked;
