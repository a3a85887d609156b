/** Keeps the webhook's serving certificate current, from files or from a Secret that the replicas rotate. */
@NullMarked
package io.schedlint.webhook.tls;

import org.jspecify.annotations.NullMarked;
