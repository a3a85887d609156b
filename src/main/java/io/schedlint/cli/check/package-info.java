/** The command that judges manifests, and fixes them. */
@NullMarked
package io.schedlint.cli.check;

import org.jspecify.annotations.NullMarked;
