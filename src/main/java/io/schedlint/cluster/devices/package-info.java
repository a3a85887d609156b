/** The devices of a cluster under dense numbers, with what selects them and what holds them. */
@NullMarked
package io.schedlint.cluster.devices;

import org.jspecify.annotations.NullMarked;
