package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.kube.cel.CelSelector;
import io.schedlint.model.Kind;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.device.DeviceClass;
import io.schedlint.model.device.DeviceNeeds;
import io.schedlint.model.device.DeviceReach;
import io.schedlint.model.device.DeviceRequest;
import io.schedlint.model.device.DeviceSelector;
import io.schedlint.model.device.DeviceSlice;
import io.schedlint.model.device.DeviceTaintRule;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.ClaimReference;
import io.schedlint.model.pod.Owner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the kinds of dynamic resource allocation. Their beta versions differ only in where some fields stand. */
public final class Devices {
    private static final String[] VERSIONS = {"v1", "v1beta2", "v1beta1"};
    private static final String UNKNOWN = "whether a pod gets the devices that it claims";
    private static final String REACH = "nodeName nodeSelector allNodes ";
    private static final String DEVICE = REACH
            + "attributes capacity taints{key value effect} allowMultipleAllocations consumesCounters{counterSet} bindingConditions ";
    /** Leaves out the drivers' own configuration, which may be private. */
    private static final String NEEDS = "devices{requests constraints}";

    static final List<WatchedKind> KINDS = List.of(
            WatchedKind.global(Kind.DEVICE_CLASS, "deviceclasses")
                    .custom(VERSIONS)
                    .keeps("metadata{creationTimestamp} spec{selectors extendedResourceName}")
                    .unknownWithout(UNKNOWN)
                    .readBy((key, object, interner) -> new DeviceClass(
                            key.name(),
                            selectors(object.get("spec")),
                            object.at("/spec/extendedResourceName").word(),
                            Metadata.created(object))),
            WatchedKind.global(Kind.RESOURCE_SLICE, "resourceslices")
                    .custom(VERSIONS)
                    .keeps("spec{driver pool " + REACH + "devices{name " + DEVICE + "basic{" + DEVICE + "}}}")
                    .unknownWithout(UNKNOWN)
                    .readBy(Devices::slice),
            WatchedKind.namespaced(Kind.RESOURCE_CLAIM_TEMPLATE, "resourceclaimtemplates")
                    .custom(VERSIONS)
                    .keeps("spec{spec{" + NEEDS + "}}")
                    .unknownWithout(UNKNOWN)
                    .readBy((key, object, interner) ->
                            DeviceClaim.unallocated(key, interner.share(needs(object.at("/spec/spec/devices"))), "")),
            WatchedKind.namespaced(Kind.RESOURCE_CLAIM, "resourceclaims")
                    .custom(VERSIONS)
                    .keeps(
                            "metadata{deletionTimestamp ownerReferences{apiVersion kind name controller}} spec{" + NEEDS
                                    + "} "
                                    + "status{reservedFor{name} allocation{nodeSelector devices{results{driver pool device adminAccess}}}}")
                    .unknownWithout(UNKNOWN)
                    .readBy(Devices::claim),
            WatchedKind.global(Kind.DEVICE_TAINT_RULE, "devicetaintrules")
                    .custom("v1")
                    .keeps("spec{deviceSelector taint{key value effect}}")
                    .unknownWithout(UNKNOWN)
                    .readBy((key, object, interner) -> rule(key, object.get("spec"))));

    private Devices() {}

    public static ClaimReference reference(Field entry) {
        Field template = entry.get("resourceClaimTemplateName");
        return new ClaimReference(
                entry.get("name").word(),
                template.or(entry.get("resourceClaimName")).word(),
                template.isPresent());
    }

    private static DeviceSlice slice(ObjectKey key, Field slice, Interner interner) {
        Field spec = slice.get("spec");
        String driver = spec.get("driver").required().word();
        String pool = spec.at("/pool/name").required().word();
        DeviceReach reach = reach(spec, DeviceReach.EVERYWHERE);
        return new DeviceSlice(
                key.name(),
                driver,
                pool,
                number(spec.at("/pool/generation"), 0),
                number(spec.at("/pool/resourceSliceCount"), 1),
                reach,
                spec.get("devices")
                        .list(device -> device(
                                new Device.Id(
                                        driver,
                                        pool,
                                        device.get("name").required().word()),
                                device.get("basic").or(device),
                                reach,
                                interner)));
    }

    private static Device device(Device.Id id, Field device, DeviceReach ofSlice, Interner interner) {
        Map<String, Object> attributes = byFullName(device.get("attributes"), id.driver(), Devices::attribute);
        boolean isShareable = device.get("allowMultipleAllocations").flag();
        String unmodelled = isShareable
                ? "is shared by dividing its capacity"
                : !device.get("consumesCounters").elements().isEmpty()
                        ? "is a partition of a larger one"
                        : !device.get("bindingConditions").elements().isEmpty()
                                ? "must be prepared before the pod is bound"
                                : attributes.containsValue(Device.Opaque.VALUE)
                                        ? "has an attribute of a type from a newer version of Kubernetes"
                                        : "";
        return new Device(
                id,
                reach(device, ofSlice),
                interner.share(attributes),
                interner.share(byFullName(
                        device.get("capacity"),
                        id.driver(),
                        capacity -> capacity.get("value").quantity())),
                device.get("taints").list(Devices::taint),
                isShareable,
                unmodelled);
    }

    private static <T> Map<String, T> byFullName(Field map, String driver, Function<Field, T> reader) {
        Map<String, T> values = new HashMap<>();
        for (String name : map.keys()) {
            values.put((name.contains("/") ? name : driver + "/" + name).intern(), reader.apply(map.get(name)));
        }
        return Map.copyOf(values);
    }

    private static Object attribute(Field attribute) {
        return switch (String.join(" ", attribute.keys())) {
            case "int" -> number(attribute.get("int"), 0);
            case "bool" -> attribute.get("bool").flag();
            case "string" -> attribute.get("string").word();
            case "version" -> new Device.Version(attribute.get("version").word());
            default -> Device.Opaque.VALUE;
        };
    }

    private static DeviceReach reach(Field holder, DeviceReach otherwise) {
        String node = holder.get("nodeName").word();
        return !node.isEmpty()
                ? DeviceReach.of(node)
                : holder.get("nodeSelector").isPresent()
                        ? new DeviceReach("", Selectors.nodeSelector(holder.get("nodeSelector")))
                        : otherwise;
    }

    /** Any effect is accepted, because an unknown effect does nothing. */
    private static Taint taint(Field taint) {
        return new Taint(
                taint.get("key").required().word(),
                taint.get("value").word(),
                taint.get("effect").word());
    }

    /** Null for a rule without a selector, which taints nothing. */
    private static @Nullable DeviceTaintRule rule(ObjectKey key, Field spec) {
        Field selector = spec.get("deviceSelector");
        return !selector.isPresent()
                ? null
                : new DeviceTaintRule(
                        key.name(),
                        new Device.Id(
                                selector.get("driver").word(),
                                selector.get("pool").word(),
                                selector.get("device").word()),
                        taint(spec.get("taint")));
    }

    private static DeviceClaim claim(ObjectKey key, Field claim, Interner interner) {
        Owner owner = Metadata.owner(claim);
        Field allocation = claim.at("/status/allocation");
        return new DeviceClaim(
                key,
                interner.share(needs(claim.at("/spec/devices"))),
                owner != null && owner.kind().equals(Kind.POD.title()) ? owner.name() : "",
                allocation.isPresent() ? allocation(allocation) : null,
                claim.at("/status/reservedFor").list(user -> user.get("name").text()),
                Metadata.isDeleting(claim),
                null);
    }

    private static DeviceClaim.Allocation allocation(Field allocation) {
        List<NodeSelectorTerm> terms = Selectors.nodeSelector(allocation.get("nodeSelector"));
        List<Requirement> names = terms.size() == 1 ? terms.get(0).fields() : List.of();
        boolean isLocal = names.size() == 1
                && names.get(0).operator() == Requirement.Operator.IN
                && names.get(0).values().size() == 1;
        return new DeviceClaim.Allocation(
                allocation
                        .at("/devices/results")
                        .list(result -> result.get("adminAccess").flag()
                                ? null
                                : new Device.Id(
                                        result.get("driver").word(),
                                        result.get("pool").word(),
                                        result.get("device").word())),
                isLocal ? DeviceReach.of(names.get(0).values().get(0)) : new DeviceReach("", terms));
    }

    private static DeviceNeeds needs(Field devices) {
        return new DeviceNeeds(
                devices.get("requests").list(Devices::alternatives),
                devices.get("constraints")
                        .list(constraint -> new DeviceNeeds.Constraint(
                                constraint.get("requests").words(),
                                constraint
                                        .get("distinctAttribute")
                                        .or(constraint.get("matchAttribute"))
                                        .required()
                                        .word(),
                                constraint.get("distinctAttribute").isPresent())));
    }

    private static List<DeviceRequest> alternatives(Field request) {
        String name = request.get("name").required().word();
        List<DeviceRequest> alternatives = request.get("firstAvailable")
                .list(each -> request(name + "/" + each.get("name").required().word(), each));
        return alternatives.isEmpty()
                ? List.of(request(name, request.get("exactly").or(request)))
                : alternatives;
    }

    private static DeviceRequest request(String name, Field request) {
        String className = request.get("deviceClassName").required().word();
        String mode = request.get("allocationMode").word("ExactCount");
        List<DeviceSelector> selectors = selectors(request);
        String unmodelled = className.isEmpty()
                        || selectors.size()
                                < request.get("selectors").elements().size()
                ? "uses a format from a newer version of Kubernetes"
                : !mode.equals("ExactCount") && !mode.equals("All")
                        ? "has the allocationMode " + mode
                        : request.get("capacity").isPresent() ? "asks for a share of a device's capacity" : "";
        // The API server takes a count of zero for one that was left out.
        int count = (int) Math.max(1, Math.min(Integer.MAX_VALUE, number(request.get("count"), 1)));
        return new DeviceRequest(
                name,
                className,
                selectors,
                mode.equals("All") ? DeviceRequest.ALL : count,
                request.get("adminAccess").flag(),
                request.get("tolerations").list(Selectors::toleration),
                unmodelled);
    }

    private static List<DeviceSelector> selectors(Field holder) {
        return holder.get("selectors")
                .list(selector -> selector.get("cel").required().isPresent()
                        ? new CelSelector(
                                selector.at("/cel/expression").required().word())
                        : null);
    }

    private static long number(Field field, long fallback) {
        if (field.node().isIntegralNumber() && field.node().canConvertToLong()) {
            return field.node().longValue();
        }
        if (field.isPresent()) {
            field.expected("a whole number");
        }
        return fallback;
    }
}
