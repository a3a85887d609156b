package io.schedlint.advice.evidence;

import io.schedlint.advice.text.Prose;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.workload.PatchBuilder;
import io.schedlint.model.workload.PatchOperation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One contributor to a pod's request: a container, or the pod itself if it has pod-level resources.
 *
 * @param pointer the JSON Pointer of its {@code resources}
 * @param written the container before admission
 * @param admitted the container after admission
 * @param isInjected whether admission added it, so that no patch can change it
 * @param runsAlone whether it is an init container that is not a sidecar
 */
public record RequestShare(
        String title, String pointer, Container written, Container admitted, boolean runsAlone, boolean isInjected) {
    public static List<RequestShare> containers(Evidence evidence) {
        Sizing written = evidence.written().sizing();
        Sizing admitted = evidence.pod().spec().sizing();
        List<RequestShare> parts = new ArrayList<>();
        for (boolean isInit : List.of(false, true)) {
            List<Container> before = isInit ? written.initContainers() : written.containers();
            List<Container> after = isInit ? admitted.initContainers() : admitted.containers();
            for (int index = 0; index < after.size(); index++) {
                int place = placeOf(after.get(index), index, before);
                boolean isInjected = place < 0;
                Container container = isInjected ? after.get(index) : before.get(place);
                String title = (isInjected ? "injected " : "")
                        + (container.sidecar() ? "sidecar " : isInit ? "init container " : "container ")
                        + container.name();
                String pointer = isInjected
                        ? evidence.specField()
                        : evidence.field((isInit ? "initContainers/" : "containers/") + place + "/resources");
                parts.add(new RequestShare(
                        title, pointer, container, after.get(index), isInit && !container.sidecar(), isInjected));
            }
        }
        return parts;
    }

    /** An injector may put its container before the others. */
    private static int placeOf(Container admitted, int index, List<Container> written) {
        return index < written.size() && written.get(index).name().equals(admitted.name())
                ? index
                : written.stream().map(Container::name).toList().indexOf(admitted.name());
    }

    /** The share that requests the most of a resource; null if only the pod overhead does. */
    public static @Nullable RequestShare largest(Evidence evidence, String resource) {
        List<RequestShare> parts = shares(evidence, resource);
        return parts.isEmpty() ? null : parts.get(0);
    }

    public static String field(Evidence evidence, String resource) {
        RequestShare part = largest(evidence, resource);
        return part == null ? evidence.specField() : part.pointer();
    }

    /** Such as "cpu 4 (container api 3 + sidecar proxy 1)", with the hidden defaults shown. */
    public static String request(Evidence evidence, String resource) {
        Sizing sizing = evidence.pod().spec().sizing();
        List<RequestShare> parts = shares(evidence, resource);
        boolean isSum = parts.size() > 1 || sizing.overhead().has(resource);
        List<String> terms = new ArrayList<>();
        for (RequestShare part : parts.subList(0, Math.min(3, parts.size()))) {
            terms.add(part.title
                    + (isSum ? " " + Prose.amount(resource, part.amount(resource)) : "")
                    + part.origin(evidence, resource));
        }
        if (parts.size() > 3) {
            terms.add((parts.size() - 3) + " more");
        }
        if (sizing.overhead().has(resource)) {
            terms.add("runtime overhead "
                    + Prose.amount(resource, sizing.overhead().get(resource)));
        }
        return resource + " " + Prose.sum(resource, sizing.request().get(resource)) + " (" + String.join(" + ", terms)
                + ")";
    }

    public Quantity amount(String resource) {
        return admitted.requests().get(resource);
    }

    /** @param side requests or limits */
    public String field(String side, String resource) {
        return pointer + "/" + side + PatchOperation.step(resource);
    }

    /** Devices and huge pages cannot be overcommitted, so their limit moves with the request. */
    public void setRequest(PatchBuilder patching, String resource, Quantity amount) {
        boolean isExact = Resources.isDevice(resource);
        if (!isExact || written.requests().has(resource)) {
            patching.set(field("requests", resource), Prose.amount(resource, amount));
        }
        if (isExact) {
            patching.set(field("limits", resource), Prose.amount(resource, amount));
        }
    }

    /** The shares that make up the effective request, largest first. */
    public static List<RequestShare> shares(Evidence evidence, String resource) {
        Sizing sizing = evidence.pod().spec().sizing();
        if (sizing.podRequests().has(resource)) {
            Sizing written = evidence.written().sizing();
            return List.of(new RequestShare(
                    "pod-level resources",
                    evidence.field("resources"),
                    new Container("", written.podRequests(), written.podLimits(), List.of(), false),
                    new Container("", sizing.podRequests(), sizing.podLimits(), List.of(), false),
                    false,
                    false));
        }
        List<RequestShare> parts = new ArrayList<>(containers(evidence));
        parts.removeIf(part -> part.amount(resource).isZero());
        parts.sort(Comparator.comparing((RequestShare part) -> part.amount(resource))
                .reversed());
        Quantity running = parts.stream()
                .filter(part -> !part.runsAlone)
                .map(part -> part.amount(resource))
                .reduce(Quantity.ZERO, Quantity::plus);
        if (!sizing.containerPeak(Container::requests).get(resource).exceeds(running)) {
            return parts.stream().filter(part -> !part.runsAlone).toList();
        }
        // An init container sets the peak, together with the sidecars that start before it.
        RequestShare init =
                parts.stream().filter(RequestShare::runsAlone).findFirst().orElseThrow();
        List<Container> order = sizing.initContainers();
        return parts.stream()
                .filter(part -> part.equals(init)
                        || (part.admitted.sidecar() && order.indexOf(part.admitted) < order.indexOf(init.admitted)))
                .toList();
    }

    private String origin(Evidence evidence, String resource) {
        if (written.requests().has(resource) || Resources.isExtended(resource)) {
            return "";
        }
        if (written.limits().has(resource)) {
            return ", whose limit becomes its request";
        }
        return evidence.limitRanges().stream()
                .filter(range -> range.items().stream()
                        .anyMatch(item -> item.defaultRequestInEffect().has(resource)))
                .findFirst()
                .map(range -> ", the default from LimitRange " + range.name())
                .orElse("");
    }
}
