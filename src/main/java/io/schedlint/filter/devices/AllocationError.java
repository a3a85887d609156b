package io.schedlint.filter.devices;

import io.schedlint.model.node.Node;

/**
 * An error of the scheduler's allocator on one node. It ends the whole attempt, however many other nodes would do.
 *
 * @param device the one that it stumbled on; -1 for none
 * @param subject the constraint or the pool that it is about
 */
public record AllocationError(
        Type type, PodDeviceClaim need, DeviceRequestOption choice, Node node, int device, String subject) {
    public enum Type {
        SELECTOR,
        /** A request for all devices meets one that breaks a constraint. */
        CONSTRAINT,
        TOO_MANY,
        UNSETTLED_POOL
    }
}
