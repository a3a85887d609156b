package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.device.DeviceClass;
import io.schedlint.model.device.DeviceNeeds;
import io.schedlint.model.device.DeviceRequest;
import io.schedlint.model.pod.ClaimReference;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.ClaimSpec;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** How a ResourceQuota charges a pod or a claim, and which requests and limits it requires. */
public final class QuotaRules {
    private static final String REQUESTS = "requests.";
    private static final String LIMITS = "limits.";
    private static final String BY_CLASS = ".storageclass.storage.k8s.io/";
    private static final String BY_DEVICE_CLASS = ".deviceclass.resource.k8s.io/devices";
    private static final String DEVICE_CLAIMS = "count/resourceclaims.resource.k8s.io";
    private static final Set<String> STANDARD = Set.of(Resources.CPU, Resources.MEMORY, Resources.EPHEMERAL_STORAGE);

    private QuotaRules() {}

    /** What a pod is charged for one of the quota's resources: zero if the pod is outside the quota's scopes. */
    public static Quantity usage(Quota quota, String name, Pod pod) {
        if (!quota.scopes().stream().allMatch(scope -> isInScope(scope, pod))) {
            return Quantity.ZERO;
        }
        Sizing sizing = pod.spec().sizing();
        if (name.equals(Resources.PODS) || name.equals("count/pods")) {
            return Quantity.of(1);
        }
        if (name.startsWith(LIMITS)) {
            return STANDARD.contains(resourceOf(name)) ? sizing.limit().get(resourceOf(name)) : Quantity.ZERO;
        }
        String resource = resourceOf(name);
        // Resources under kubernetes.io/ are not extended ones, and no quota counts them.
        boolean isRequest = STANDARD.contains(resource)
                || Resources.isHugePages(resource)
                || (name.startsWith(REQUESTS) && Resources.isExtended(resource));
        return isRequest ? sizing.request().get(resource) : Quantity.ZERO;
    }

    public static Quantity usage(Quota quota, String name, ClaimSpec claim, String className) {
        for (Requirement scope : quota.scopes()) {
            String attributes = claim.attributesClass();
            if (!scope.key().equals("VolumeAttributesClass")
                    || !scope.accepts(attributes.isEmpty() ? null : attributes)) {
                return Quantity.ZERO;
            }
        }
        String prefix = className + BY_CLASS;
        return switch (name.startsWith(prefix) ? name.substring(prefix.length()) : name) {
            case "persistentvolumeclaims", "count/persistentvolumeclaims" -> Quantity.of(1);
            case "requests.storage" -> claim.size();
            default -> Quantity.ZERO;
        };
    }

    /** What a ResourceClaim is charged, whether allocated or not. A quota with scopes charges none. */
    public static Quantity usage(ClusterView view, Quota quota, String name, DeviceNeeds claim) {
        DeviceClass answering = name.startsWith(REQUESTS) ? view.classFor(resourceOf(name)) : null;
        return !quota.scopes().isEmpty()
                ? Quantity.ZERO
                : Quantity.of(
                        name.equals(DEVICE_CLAIMS)
                                ? 1
                                : name.endsWith(BY_DEVICE_CLASS)
                                        ? claim.charged(name.substring(0, name.length() - BY_DEVICE_CLASS.length()))
                                        : answering != null ? claim.charged(answering.name()) : 0);
    }

    /** What the ResourceClaims generated for a pod are charged: its existing ones, or else those of its templates. */
    public static Quantity usageOfDevices(ClusterView view, Quota quota, String name, Pod pod) {
        Quantity extended = usageOfExtendedResources(view, quota, name, pod);
        if (pod.spec().resourceClaims().isEmpty()) {
            return extended;
        }
        Stream<DeviceClaim> claims = pod.foreseen()
                ? pod.spec().resourceClaims().stream()
                        .filter(ClaimReference::isTemplate)
                        .flatMap(reference ->
                                Stream.ofNullable(view.find(reference.key(pod.namespace()), DeviceClaim.class)))
                : view.devices().allocations().of(pod).stream()
                        .filter(claim -> claim.ownerPod().equals(pod.name()));
        return claims.map(claim -> usage(view, quota, name, claim.needs()))
                .reduce(pod.foreseen() ? extended : Quantity.ZERO, Quantity::plus);
    }

    /** The scheduler creates one ResourceClaim for all of a pod's extended resources that DeviceClasses provide. */
    private static Quantity usageOfExtendedResources(ClusterView view, Quota quota, String name, Pod pod) {
        Resources request = pod.spec().sizing().request();
        List<List<DeviceRequest>> requests = new ArrayList<>();
        for (String resource : request.names()) {
            DeviceClass provider = view.classFor(resource);
            if (provider != null && request.count(resource) > 0 && needsClaim(view, pod, resource)) {
                int count = (int) Math.min(Integer.MAX_VALUE, request.count(resource));
                requests.add(
                        List.of(new DeviceRequest(resource, provider.name(), List.of(), count, false, List.of(), "")));
            }
        }
        // What the pod itself is charged is not charged again for its claim.
        return requests.isEmpty()
                ? Quantity.ZERO
                : usage(view, quota, name, new DeviceNeeds(requests, List.of())).minus(usage(quota, name, pod));
    }

    /** A node that advertises the resource needs no claim, and for a proof any pool might bring such a node. */
    private static boolean needsClaim(ClusterView view, Pod pod, String resource) {
        NodeTable nodes = view.nodes();
        NodeRules rules = pod.spec().nodeRules();
        if (pod.isPlaced() && !pod.foreseen()) {
            return nodes.allocatable(resource)
                    .below(1)
                    .covers(nodes.matchingName(Requirement.equal("", pod.nodeName())));
        }
        boolean mayGetOtherNodes = view.isIdle()
                && !(view.pools().isEmpty() && view.autoscalerSigns().isEmpty());
        return rules.nodeName().isEmpty()
                && !mayGetOtherNodes
                && nodes.allocatable(resource).below(1).covers(nodes.selectedBy(rules));
    }

    /** Whether this quota resource counts only ResourceClaims, which are created after their pod. */
    public static boolean isOfDevices(String name) {
        return name.equals(DEVICE_CLAIMS) || name.endsWith(BY_DEVICE_CLASS);
    }

    /** Reads the usage from the quota's status or, if it is not there, adds up the namespace's pods and claims. */
    public static Quantity used(ClusterView view, Quota quota, String name) {
        if (quota.used().has(name)) {
            return quota.used().get(name);
        }
        Quantity ofDevices = view.list(Kind.RESOURCE_CLAIM, quota.namespace(), DeviceClaim.class).stream()
                .filter(claim -> !claim.deleting() && claim.refusal() == null)
                .map(claim -> usage(view, quota, name, claim.needs()))
                .reduce(Quantity.ZERO, Quantity::plus);
        return Stream.concat(
                        view.podsIn(quota.namespace()).stream().map(pod -> usage(quota, name, pod)),
                        view.list(Kind.PERSISTENT_VOLUME_CLAIM, quota.namespace(), Claim.class).stream()
                                .filter(claim -> claim.refusal() == null)
                                .map(claim -> usage(
                                        quota,
                                        name,
                                        claim.spec(),
                                        view.storage().classOf(claim.spec()))))
                .reduce(ofDevices, Quantity::plus);
    }

    /** The resource that a key of a quota refers to, such as cpu for {@code limits.cpu}. */
    public static String resourceOf(String name) {
        return name.startsWith(REQUESTS) || name.startsWith(LIMITS) ? name.substring(name.indexOf('.') + 1) : name;
    }

    /** Returns "requests" or "limits". */
    public static String sideOf(String name) {
        return name.startsWith(LIMITS) ? "limits" : "requests";
    }

    /** A quota on cpu or memory demands that every container state it. */
    static List<Refusal> unspecified(Quota quota, Pod pod, Refusal.Weight weight) {
        Sizing sizing = pod.spec().sizing();
        if (sizing.hasPodLevelResources() || !quota.scopes().stream().allMatch(scope -> isInScope(scope, pod))) {
            return List.of();
        }
        Set<Refusal> refusals = new LinkedHashSet<>();
        for (String name : quota.hard().names()) {
            String resource = resourceOf(name);
            if (resource.equals(Resources.CPU) || resource.equals(Resources.MEMORY)) {
                List<String> silent = sizing.allContainers().stream()
                        .filter(container ->
                                !(name.startsWith(LIMITS) ? container.limits() : container.requests()).has(resource))
                        .map(Container::name)
                        .toList();
                if (!silent.isEmpty()) {
                    refusals.add(new Refusal.Unspecified(quota.name(), sideOf(name), resource, silent, weight));
                }
            }
        }
        return List.copyOf(refusals);
    }

    private static boolean isInScope(Requirement scope, Pod pod) {
        PodSpec spec = pod.spec();
        String className = spec.priority().className();
        return switch (scope.key()) {
            case "Terminating" -> spec.hasDeadline();
            case "NotTerminating" -> !spec.hasDeadline();
            case "BestEffort" -> spec.sizing().isBestEffort();
            case "NotBestEffort" -> !spec.sizing().isBestEffort();
            case "PriorityClass" -> scope.accepts(className.isEmpty() ? null : className);
            case "CrossNamespacePodAffinity" -> spec.podRules().crossesNamespaces();
            default -> false;
        };
    }
}
