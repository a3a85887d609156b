package io.schedlint.model.pod;

import io.schedlint.model.Effort;

/**
 * A port that a pod holds on its node: a {@code hostPort}, or under {@code hostNetwork} any {@code containerPort}.
 *
 * @param protocol TCP unless stated
 * @param address empty for every address, however that was written
 */
public record HostPort(int port, String protocol, String address) {
    public boolean conflictsWith(HostPort other) {
        Effort.spend(1);
        return port == other.port
                && protocol.equals(other.protocol)
                && (address.isEmpty() || other.address.isEmpty() || address.equals(other.address));
    }

    @Override
    public String toString() {
        return (address.isEmpty() ? "" : address + ":") + port + "/" + protocol;
    }
}
