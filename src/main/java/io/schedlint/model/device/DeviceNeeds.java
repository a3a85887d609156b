package io.schedlint.model.device;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A claim's {@code spec.devices}.
 *
 * @param requests each as its alternatives, in the order of preference
 */
public record DeviceNeeds(List<List<DeviceRequest>> requests, List<Constraint> constraints) {
    public static final int MOST_DEVICES = 32;

    /**
     * @param requests the names of the requests that it applies to; empty for all
     * @param isDistinct whether the devices must all differ in the attribute, instead of matching
     */
    public record Constraint(List<String> requests, String attribute, boolean isDistinct) {
        public boolean binds(DeviceRequest request) {
            return requests.isEmpty()
                    || requests.contains(request.name())
                    || requests.contains(Device.domain(request.name()));
        }

        @Override
        public String toString() {
            return (isDistinct ? "distinctAttribute " : "matchAttribute ") + attribute;
        }
    }

    /** Every alternative of every request. */
    public Stream<DeviceRequest> all() {
        return requests.stream().flatMap(List::stream);
    }

    /** What a quota counts: each request's largest alternative, with mode All as the most that a claim can hold. */
    public long charged(String className) {
        return requests.stream()
                .mapToLong(alternatives -> alternatives.stream()
                        .filter(request -> request.className().equals(className))
                        .mapToLong(request -> request.wantsAll() ? MOST_DEVICES : request.count())
                        .max()
                        .orElse(0))
                .sum();
    }

    public DeviceNeeds changing(String name, UnaryOperator<DeviceRequest> change) {
        return new DeviceNeeds(
                requests.stream()
                        .map(alternatives -> alternatives.stream()
                                .map(request -> request.name().equals(name) ? change.apply(request) : request)
                                .toList())
                        .toList(),
                constraints);
    }

    /** @param replacement null drops it */
    public DeviceNeeds replacing(Constraint constraint, @Nullable Constraint replacement) {
        return new DeviceNeeds(
                requests,
                constraints.stream()
                        .flatMap(each -> Stream.ofNullable(each.equals(constraint) ? replacement : each))
                        .toList());
    }
}
