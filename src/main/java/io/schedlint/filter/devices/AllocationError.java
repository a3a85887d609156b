package io.schedlint.filter.devices;

import io.schedlint.model.node.Node;

/**
 * An error of the scheduler's device allocator on one node. It ends the whole attempt, even if other nodes would fit.
 *
 * @param device the device that caused it; -1 for none
 * @param subject the constraint or the pool that it is about
 */
public record AllocationError(
        Type type, PodDeviceClaim need, DeviceRequestOption choice, Node node, int device, String subject) {
    public enum Type {
        SELECTOR,
        /** A request for all devices includes a device that violates a constraint. */
        CONSTRAINT,
        TOO_MANY,
        UNSETTLED_POOL
    }
}
