package io.schedlint.model.device;

import io.schedlint.model.Quantity;
import io.schedlint.model.node.Taint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One device, as its driver publishes it. Attributes and capacities are under their full names, {@code domain/name}.
 *
 * @param attributes each a Long, Boolean, String, {@link Version} or {@link Opaque}
 * @param isShareable whether several claims can each take a part of it
 * @param unmodelled ends the sentence "the device ..."; empty if schedlint knows when it can be allocated
 */
public record Device(
        Id id,
        DeviceReach reach,
        Map<String, Object> attributes,
        Map<String, Quantity> capacity,
        List<Taint> taints,
        boolean isShareable,
        String unmodelled) {
    public record Id(String driver, String pool, String name) {}

    public record Version(String text) {
        @Override
        public String toString() {
            return text;
        }
    }

    /** A value of a type from a later Kubernetes. */
    public enum Opaque {
        VALUE
    }

    /** The part of a full name that a selector writes after the domain. */
    public static String shortName(String fullName) {
        return fullName.substring(fullName.indexOf('/') + 1);
    }

    public static String domain(String fullName) {
        return fullName.substring(0, Math.max(0, fullName.indexOf('/')));
    }

    /** The attribute or, failing that, the capacity. */
    public @Nullable Object value(String fullName) {
        return attributes.containsKey(fullName) ? attributes.get(fullName) : capacity.get(fullName);
    }

    /** An untainted copy of this device, in the pool of another node. */
    public Device on(String node, String name) {
        return new Device(
                new Id(id.driver, node, name),
                DeviceReach.of(node),
                attributes,
                capacity,
                List.of(),
                isShareable,
                unmodelled);
    }

    /** With another value for an attribute, or for a capacity if it is a quantity. */
    public Device with(String fullName, Object value) {
        Map<String, Object> otherAttributes = new HashMap<>(attributes);
        Map<String, Quantity> otherCapacity = new HashMap<>(capacity);
        if (value instanceof Quantity quantity) {
            otherCapacity.put(fullName, quantity);
        } else {
            otherAttributes.put(fullName, value);
        }
        return new Device(id, reach, otherAttributes, otherCapacity, taints, isShareable, unmodelled);
    }

    public Device withTaints(List<Taint> others) {
        return new Device(id, reach, attributes, capacity, others, isShareable, unmodelled);
    }
}
