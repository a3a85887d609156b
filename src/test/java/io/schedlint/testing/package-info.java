/** A real Kubernetes control plane on loopback, and the packaged program, for integration tests. */
package io.schedlint.testing;
