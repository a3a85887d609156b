/** The files of a GitOps repository, and nothing outside it; and which URLs and revisions stand for it. */
@NullMarked
package io.schedlint.gitops.files;

import org.jspecify.annotations.NullMarked;
