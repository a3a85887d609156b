/**
 * How the webhook and the API server recognize each other: the serving certificate, from files or from a Secret that the
 * replicas rotate, and the token in the webhook's path.
 */
@NullMarked
package io.schedlint.server.tls;

import org.jspecify.annotations.NullMarked;
