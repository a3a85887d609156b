/** Runs the user's kubectl and helm on untrusted files, and fetches charts. It knows neither Flux nor Argo CD. */
@NullMarked
package io.schedlint.gitops.build;

import org.jspecify.annotations.NullMarked;
