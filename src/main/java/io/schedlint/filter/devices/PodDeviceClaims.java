package io.schedlint.filter.devices;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.devices.DeviceIndex;
import io.schedlint.cluster.devices.DeviceInventory;
import io.schedlint.cluster.devices.SelectorMatches;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.model.Behaviour;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.device.DeviceClass;
import io.schedlint.model.device.DeviceNeeds;
import io.schedlint.model.device.DeviceRequest;
import io.schedlint.model.pod.ClaimReference;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A pod's dynamic resource claims. A claim that cannot be evaluated is left out and recorded as an uncertainty. */
public final class PodDeviceClaims {
    public static final PodDeviceClaims NONE = new PodDeviceClaims();
    static final String ADMIN_LABEL = "resource.kubernetes.io/admin-access";
    /** It bounds the depth of the search. */
    private static final int MOST_REQUESTS = 64;

    /**
     * What keeps the scheduler from trying any node. Creating an object or adding a label would resolve it.
     *
     * @param claim null if it does not exist
     * @param request the one whose class does not exist; null for another obstacle
     */
    public record Obstacle(
            Type type,
            int index,
            ObjectKey key,
            @Nullable DeviceClaim claim,
            @Nullable DeviceRequest request) {
        public enum Type {
            CLAIM_MISSING,
            CLAIM_DELETING,
            CLAIM_REFUSED,
            ADMIN_ACCESS_FORBIDDEN,
            CLASS_MISSING
        }
    }

    private final List<PodDeviceClaim> all = new ArrayList<>();
    private final List<Obstacle> obstacles = new ArrayList<>();
    private final List<DeviceUncertainty> uncertainties = new ArrayList<>();
    private final Set<Kind> unreadable = new TreeSet<>();

    private PodDeviceClaims() {}

    static PodDeviceClaims of(ClusterView view, Pod pod) {
        List<ClaimReference> references = pod.spec().resourceClaims();
        Resources request = pod.spec().sizing().request();
        boolean isScheduled = pod.spec().nodeRules().nodeName().isEmpty();
        List<String> resources = !isScheduled || !view.has(Behaviour.CLASSES_ANSWER_FOR_RESOURCES)
                ? List.of()
                : request.names().stream()
                        .filter(name -> request.count(name) > 0 && view.classFor(name) != null)
                        .toList();
        if (references.isEmpty() && resources.isEmpty()) {
            return NONE;
        }
        PodDeviceClaims needs = new PodDeviceClaims();
        view.unreadable().stream()
                .filter(kind -> DeviceIndex.KINDS.contains(kind)
                        && (!kind.equals(Kind.DEVICE_TAINT_RULE) || view.has(Behaviour.RULES_TAINT_DEVICES)))
                .forEach(needs.unreadable::add);
        if (!needs.unreadable.isEmpty()) {
            return needs;
        }
        if (!view.has(Behaviour.DEVICES_ARE_ALLOCATED)
                && view.devices().inventory().classes().isEmpty()) {
            needs.uncertainties.add(new DeviceUncertainty.AllocationMayBeOff(0, view.version()));
        } else if (!isScheduled) {
            needs.uncertainties.add(new DeviceUncertainty.SchedulerSkipped(0));
        } else {
            for (int index = 0; index < references.size(); index++) {
                needs.add(view, pod.namespace(), index, references.get(index));
            }
            resources.forEach(resource -> needs.add(view, -1, claimFor(view, pod, resource)));
        }
        return needs;
    }

    /** The nodes on which a DeviceClass provides an extended resource; on the idle view, also where one might. */
    public static NodeSet servedByClass(ClusterView view, String resource) {
        return view.classFor(resource) != null || (view.isIdle() && mayHaveClass(view, resource))
                ? view.nodes().allocatable(resource).below(1)
                : NodeSet.NONE;
    }

    /** Whether DeviceClasses could not be read, and one of them might provide the resource. */
    public static boolean mayHaveClass(ClusterView view, String resource) {
        return view.has(Behaviour.CLASSES_ANSWER_FOR_RESOURCES)
                && view.unreadable().contains(Kind.DEVICE_CLASS)
                && (Resources.isExtended(resource) || resource.startsWith(DeviceClass.RESOURCE_PREFIX));
    }

    public List<PodDeviceClaim> all() {
        return all;
    }

    public List<Obstacle> obstacles() {
        return obstacles;
    }

    public List<DeviceUncertainty> uncertainties() {
        return uncertainties;
    }

    /** The kinds that could not be read. If there are any, all claims are left out. */
    public Set<Kind> unreadable() {
        return unreadable;
    }

    private static DeviceClaim claimFor(ClusterView view, Pod pod, String resource) {
        int count =
                (int) Math.min(Integer.MAX_VALUE, pod.spec().sizing().request().count(resource));
        String className = Objects.requireNonNull(view.classFor(resource)).name();
        return DeviceClaim.unallocated(
                new ObjectKey(Kind.RESOURCE_CLAIM_TEMPLATE, pod.namespace(), resource),
                new DeviceNeeds(
                        List.of(List.of(
                                new DeviceRequest(resource, className, List.of(), count, false, List.of(), ""))),
                        List.of()),
                "");
    }

    private void add(ClusterView view, String namespace, int index, ClaimReference reference) {
        ObjectKey key = reference.key(namespace);
        DeviceClaim claim = view.find(key, DeviceClaim.class);
        if (reference.source().isEmpty()) {
            uncertainties.add(new DeviceUncertainty.NoSource(index, reference.name()));
        } else if (claim == null) {
            obstacles.add(new Obstacle(Obstacle.Type.CLAIM_MISSING, index, key, null, null));
        } else if (claim.refusal() != null) {
            obstacles.add(new Obstacle(Obstacle.Type.CLAIM_REFUSED, index, key, claim, null));
        } else if (claim.deleting()) {
            obstacles.add(new Obstacle(Obstacle.Type.CLAIM_DELETING, index, key, claim, null));
        } else if (claim.isTemplate()
                && claim.needs().all().anyMatch(DeviceRequest::isAdmin)
                && !"true".equals(view.namespace(namespace).labels().get(ADMIN_LABEL))) {
            obstacles.add(new Obstacle(Obstacle.Type.ADMIN_ACCESS_FORBIDDEN, index, key, claim, null));
        } else if (claim.isTemplate()
                || all.stream().noneMatch(need -> need.claim().key().equals(key))) {
            add(view, index, claim);
        }
    }

    private void add(ClusterView view, int index, DeviceClaim claim) {
        DeviceInventory inventory = view.devices().inventory();
        List<List<DeviceRequestOption>> requests = new ArrayList<>();
        if (claim.needs().requests().size()
                        + all.stream()
                                .mapToInt(need -> Math.max(1, need.requests().size()))
                                .sum()
                >= MOST_REQUESTS) {
            uncertainties.add(new DeviceUncertainty.TooManyRequests(index, MOST_REQUESTS));
            return;
        }
        for (List<DeviceRequest> alternatives : claim.needs().requests()) {
            List<DeviceRequestOption> choices = new ArrayList<>();
            for (DeviceRequest request : alternatives) {
                DeviceClass deviceClass = inventory.classNamed(request.className());
                if (!request.unmodelled().isEmpty()) {
                    uncertainties.add(new DeviceUncertainty.UnmodelledRequest(index, claim, request));
                    return;
                }
                if (deviceClass == null) {
                    if (claim.allocation() == null) {
                        obstacles.add(new Obstacle(Obstacle.Type.CLASS_MISSING, index, claim.key(), claim, request));
                    }
                    all.add(new PodDeviceClaim(index, claim, List.of()));
                    return;
                }
                choices.add(new DeviceRequestOption(
                        request, deviceClass, inventory.matching(deviceClass, request.selectors())));
            }
            requests.add(choices);
        }
        all.add(new PodDeviceClaim(index, claim, requests));
        requests.forEach(choices -> choices.forEach(choice -> noteUncertainties(inventory, index, claim, choice)));
    }

    private void noteUncertainties(
            DeviceInventory inventory, int index, DeviceClaim claim, DeviceRequestOption choice) {
        SelectorMatches.Problem problem = choice.matches().uncertainty();
        if (problem != null) {
            ObjectKey owner = problem.isOfClass() ? choice.deviceClass().key() : claim.key();
            uncertainties.add(new DeviceUncertainty.SelectorNotEvaluated(index, owner, problem.result()));
        } else if (choice.matches().firstUnmodelled() >= 0) {
            Device device = inventory.device(choice.matches().firstUnmodelled());
            uncertainties.add(new DeviceUncertainty.UnmodelledDevice(index, device));
        }
    }
}
