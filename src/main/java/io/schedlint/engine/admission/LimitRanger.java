package io.schedlint.engine.admission;

import io.schedlint.engine.refusal.Refusal;
import io.schedlint.engine.refusal.Refusal.Edge;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.storage.ClaimSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Fills in missing requests and limits as pod defaulting and LimitRanges do, and checks the LimitRanges' bounds. */
final class LimitRanger {
    private static final String CONTAINER = "Container";
    private static final String REQUESTS = "requests";
    private static final String LIMITS = "limits";

    private final List<LimitRange> ranges;
    private final List<Refusal> refusals;

    LimitRanger(List<LimitRange> ranges, List<Refusal> refusals) {
        this.ranges = ranges;
        this.refusals = refusals;
    }

    /** @param isPodLevelLast whether pod-level requests are defaulted after the LimitRanges are applied */
    Sizing apply(Sizing written, Resources overhead, boolean isPodLevelLast) {
        List<Container> containers = defaulted(written.containers());
        List<Container> initContainers = defaulted(written.initContainers());
        Sizing summed = isPodLevelLast
                ? Sizing.of(containers, initContainers, Resources.NONE, Resources.NONE, Resources.NONE)
                : written;
        Resources podRequests = written.podRequests();
        for (String resource : written.podLimits().names()) {
            if (!podRequests.has(resource)) {
                Resources peak =
                        summed.containerPeak(container -> container.requests().orElse(container.limits()));
                boolean isSummed = peak.has(resource) && !Resources.isHugePages(resource);
                podRequests = podRequests.with(resource, (isSummed ? peak : written.podLimits()).get(resource));
            }
        }
        if (!ranges.isEmpty()) {
            check(Sizing.of(containers, initContainers, podRequests, written.podLimits(), Resources.NONE));
        }
        return Sizing.of(containers, initContainers, podRequests, written.podLimits(), overhead);
    }

    void checkClaim(String name, ClaimSpec claim) {
        Resources size = Resources.of(Map.of("storage", claim.size()));
        forEachItem("PersistentVolumeClaim", (range, item) -> check(range, item, name, size, size));
    }

    private List<Container> defaulted(List<Container> written) {
        List<Container> containers = new ArrayList<>(written.size());
        for (Container container : written) {
            Resources requests = container.requests().orElse(container.limits());
            Resources limits = container.limits();
            for (LimitRange range : ranges) {
                for (LimitRange.Item item : range.items()) {
                    if (item.type().equals(CONTAINER)) {
                        requests = requests.orElse(item.defaultRequestInEffect());
                        checkDefaultLimits(range, item.defaultLimitInEffect(), container.name(), requests, limits);
                        limits = limits.orElse(item.defaultLimitInEffect());
                    }
                }
            }
            containers.add(container.withResources(requests, limits));
        }
        return containers;
    }

    private void checkDefaultLimits(
            LimitRange range, Resources defaults, String container, Resources requests, Resources stated) {
        defaults.amounts().forEach((resource, limit) -> {
            if (!stated.has(resource) && requests.get(resource).exceeds(limit)) {
                refusals.add(new Refusal.OutOfRange(
                        range.name(),
                        container,
                        resource,
                        REQUESTS,
                        Edge.DEFAULT_LIMIT,
                        limit,
                        requests.get(resource)));
            }
        });
    }

    private void check(Sizing sizing) {
        forEachItem(
                CONTAINER,
                (range, item) -> sizing.allContainers()
                        .forEach(container ->
                                check(range, item, container.name(), container.requests(), container.limits())));
        forEachItem("Pod", (range, item) -> check(range, item, "", sizing.request(), sizing.limit()));
    }

    private void check(String range, LimitRange.Item item, String subject, Resources requests, Resources limits) {
        item.min().amounts().forEach((resource, min) -> {
            if (!requests.has(resource) || min.exceeds(requests.get(resource))) {
                refuse(range, subject, resource, REQUESTS, Edge.MIN, min, requests);
            } else if (limits.has(resource) && min.exceeds(limits.get(resource))) {
                refuse(range, subject, resource, LIMITS, Edge.MIN, min, limits);
            }
        });
        item.max().amounts().forEach((resource, max) -> {
            if (!limits.has(resource) || limits.get(resource).exceeds(max)) {
                refuse(range, subject, resource, LIMITS, Edge.MAX, max, limits);
            } else if (requests.get(resource).exceeds(max)) {
                refuse(range, subject, resource, REQUESTS, Edge.MAX, max, requests);
            }
        });
        item.maxRatio().amounts().forEach((resource, ratio) -> {
            long request = requests.get(resource).millis();
            long limit = limits.get(resource).millis();
            if (request == 0 || limit == 0) {
                refuse(range, subject, resource, request == 0 ? REQUESTS : LIMITS, Edge.RATIO, ratio, Resources.NONE);
            } else if ((double) limit / request * 1000 > ratio.millis()) {
                refuse(range, subject, resource, LIMITS, Edge.RATIO, ratio, limits);
            }
        });
    }

    private void refuse(
            String range, String subject, String resource, String side, Edge edge, Quantity allowed, Resources actual) {
        refusals.add(new Refusal.OutOfRange(
                range, subject, resource, side, edge, allowed, actual.amounts().get(resource)));
    }

    private void forEachItem(String type, BiConsumer<String, LimitRange.Item> action) {
        for (LimitRange range : ranges) {
            for (LimitRange.Item item : range.items()) {
                if (item.type().equals(type)) {
                    action.accept(range.name(), item);
                }
            }
        }
    }
}
