package io.schedlint.model.pod;

import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What a pod takes from its node. Build it with {@link #of}, which works out the last two components.
 *
 * @param podRequests {@code spec.resources.requests}
 * @param request the effective request, overhead included
 * @param hostPorts those held for the pod's whole life
 */
public record Sizing(
        List<Container> containers,
        List<Container> initContainers,
        Resources podRequests,
        Resources podLimits,
        Resources overhead,
        Resources request,
        List<HostPort> hostPorts) {
    private static final int MOST_IN_REMAINDER = 32;

    public static Sizing of(
            List<Container> containers,
            List<Container> initContainers,
            Resources podRequests,
            Resources podLimits,
            Resources overhead) {
        List<HostPort> ports = new ArrayList<>();
        for (Container container : containers) {
            ports.addAll(container.hostPorts());
        }
        for (Container container : initContainers) {
            if (container.sidecar()) {
                ports.addAll(container.hostPorts());
            }
        }
        Resources request = podRequests
                .orElse(peak(containers, initContainers, Container::requests))
                .plus(overhead);
        return new Sizing(containers, initContainers, podRequests, podLimits, overhead, request, List.copyOf(ports));
    }

    /** The most that the containers need at one time. {@code side} picks their requests or their limits. */
    public Resources containerPeak(Function<Container, Resources> side) {
        return peak(containers, initContainers, side);
    }

    /** The effective limit, as a quota counts it. */
    public Resources limit() {
        Resources limit = podLimits.orElse(containerPeak(Container::limits));
        for (String name : overhead.names()) {
            if (!limit.get(name).isZero()) {
                limit = limit.with(name, limit.get(name).plus(overhead.get(name)));
            }
        }
        return limit;
    }

    public Sizing withoutSidecarPorts() {
        return new Sizing(
                containers,
                initContainers,
                podRequests,
                podLimits,
                overhead,
                request,
                containers.stream()
                        .flatMap(container -> container.hostPorts().stream())
                        .toList());
    }

    /** A copy with another effective request, used to find out what else blocks the pod. */
    public Sizing requesting(Resources other) {
        return new Sizing(containers, initContainers, podRequests, podLimits, overhead, other, hostPorts);
    }

    /** Without containers, and with only the first few host ports and extended resources. */
    Sizing remainder() {
        Map<String, Quantity> kept = new HashMap<>();
        request.names().stream()
                .sorted(Comparator.comparing(Resources::isDevice))
                .limit(MOST_IN_REMAINDER)
                .forEach(name -> kept.put(name, request.get(name)));
        Resources total = Resources.of(kept);
        return new Sizing(
                List.of(),
                List.of(),
                total,
                Resources.NONE,
                Resources.NONE,
                total,
                hostPorts.stream().limit(MOST_IN_REMAINDER).toList());
    }

    public List<Container> allContainers() {
        List<Container> all = new ArrayList<>(containers);
        all.addAll(initContainers);
        return all;
    }

    public boolean hasPodLevelResources() {
        return !podRequests.isEmpty() || !podLimits.isEmpty();
    }

    public boolean isBestEffort() {
        Resources stated = hasPodLevelResources()
                ? podRequests.max(podLimits)
                : containerPeak(container -> container.requests().max(container.limits()));
        return stated.get(Resources.CPU).isZero()
                && stated.get(Resources.MEMORY).isZero();
    }

    private static Resources peak(
            List<Container> containers, List<Container> initContainers, Function<Container, Resources> side) {
        Resources running = Resources.NONE;
        Resources starting = Resources.NONE;
        for (Container container : initContainers) {
            if (container.sidecar()) {
                running = running.plus(side.apply(container));
            } else {
                starting = starting.max(running.plus(side.apply(container)));
            }
        }
        for (Container container : containers) {
            running = running.plus(side.apply(container));
        }
        return running.max(starting);
    }
}
