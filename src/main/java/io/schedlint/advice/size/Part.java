package io.schedlint.advice.size;

import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.Patching;
import io.schedlint.advice.words.Prose;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.workload.PatchOperation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A container, or the pod itself where it has pod-level resources, as a share of the pod's request.
 *
 * @param pointer of its {@code resources}
 * @param written before admission
 * @param admitted after it
 * @param runsAlone a plain init container
 */
public record Part(String title, String pointer, Container written, Container admitted, boolean runsAlone) {
    public static List<Part> containers(Inquiry inquiry) {
        Sizing written = inquiry.written().sizing();
        Sizing admitted = inquiry.pod().spec().sizing();
        List<Part> parts = new ArrayList<>();
        for (int index = 0; index < written.containers().size(); index++) {
            Container container = written.containers().get(index);
            String pointer = inquiry.field("containers/" + index + "/resources");
            parts.add(new Part(
                    "container " + container.name(),
                    pointer,
                    container,
                    admitted.containers().get(index),
                    false));
        }
        for (int index = 0; index < written.initContainers().size(); index++) {
            Container container = written.initContainers().get(index);
            parts.add(new Part(
                    (container.sidecar() ? "sidecar " : "init container ") + container.name(),
                    inquiry.field("initContainers/" + index + "/resources"),
                    container,
                    admitted.initContainers().get(index),
                    !container.sidecar()));
        }
        return parts;
    }

    /** The part that asks for most of a resource; null where only overhead does. */
    public static @Nullable Part largest(Inquiry inquiry, String resource) {
        List<Part> parts = shares(inquiry, resource);
        return parts.isEmpty() ? null : parts.get(0);
    }

    public static String field(Inquiry inquiry, String resource) {
        Part part = largest(inquiry, resource);
        return part == null ? inquiry.workload().source().spec() : part.pointer();
    }

    /** Such as "cpu 4 (container api 3 + sidecar proxy 1)", with the hidden defaults shown. */
    public static String request(Inquiry inquiry, String resource) {
        Sizing sizing = inquiry.pod().spec().sizing();
        List<Part> parts = shares(inquiry, resource);
        boolean isSum = parts.size() > 1 || sizing.overhead().has(resource);
        List<String> terms = new ArrayList<>();
        for (Part part : parts.subList(0, Math.min(3, parts.size()))) {
            terms.add(part.title
                    + (isSum ? " " + Prose.amount(resource, part.amount(resource)) : "")
                    + part.origin(inquiry, resource));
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
    public void setRequest(Patching patching, String resource, Quantity amount) {
        boolean isExact = Resources.isExtended(resource) || Resources.isHugePages(resource);
        if (!isExact || written.requests().has(resource)) {
            patching.set(field("requests", resource), Prose.amount(resource, amount));
        }
        if (isExact) {
            patching.set(field("limits", resource), Prose.amount(resource, amount));
        }
    }

    /** The parts that make up the effective request, largest first. */
    public static List<Part> shares(Inquiry inquiry, String resource) {
        Sizing sizing = inquiry.pod().spec().sizing();
        if (sizing.podRequests().has(resource)) {
            Sizing written = inquiry.written().sizing();
            return List.of(new Part(
                    "pod-level resources",
                    inquiry.field("resources"),
                    new Container("", written.podRequests(), written.podLimits(), List.of(), false),
                    new Container("", sizing.podRequests(), sizing.podLimits(), List.of(), false),
                    false));
        }
        List<Part> parts = new ArrayList<>(containers(inquiry));
        parts.removeIf(part -> part.amount(resource).isZero());
        parts.sort(Comparator.comparing((Part part) -> part.amount(resource)).reversed());
        Quantity running = parts.stream()
                .filter(part -> !part.runsAlone)
                .map(part -> part.amount(resource))
                .reduce(Quantity.ZERO, Quantity::plus);
        if (!sizing.containerPeak(Container::requests).get(resource).exceeds(running)) {
            return parts.stream().filter(part -> !part.runsAlone).toList();
        }
        // An init container sets the peak, together with the sidecars that start before it.
        Part init = parts.stream().filter(Part::runsAlone).findFirst().orElseThrow();
        List<Container> order = sizing.initContainers();
        return parts.stream()
                .filter(part -> part.equals(init)
                        || (part.admitted.sidecar() && order.indexOf(part.admitted) < order.indexOf(init.admitted)))
                .toList();
    }

    private String origin(Inquiry inquiry, String resource) {
        if (written.requests().has(resource) || Resources.isExtended(resource)) {
            return "";
        }
        if (written.limits().has(resource)) {
            return ", whose limit becomes its request";
        }
        return inquiry.view().list(Kind.LIMIT_RANGE, inquiry.workload().namespace(), LimitRange.class).stream()
                .filter(range -> range.items().stream()
                        .anyMatch(item -> item.defaultRequestInEffect().has(resource)))
                .findFirst()
                .map(range -> ", by the default of LimitRange " + range.name())
                .orElse("");
    }
}
