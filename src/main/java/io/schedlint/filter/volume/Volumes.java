package io.schedlint.filter.volume;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeLoad;
import io.schedlint.filter.framework.Filter;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The volume filters of a filter chain, and their shared state. On the idle view only bound claims count, because a
 * missing claim, class or volume may still appear.
 */
public final class Volumes {
    private final ClusterView view;
    private final Binder binder;
    private final Map<Integer, List<Pod>> arrived = new HashMap<>();
    private final Set<Pod> left = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<String, List<Integer>> claimInFlight = new HashMap<>();
    private List<Mount> mounts = List.of();
    private @Nullable VolumeBinding binding;
    private String namespace = "";

    public Volumes(ClusterView view) {
        this.view = view;
        binder = new Binder(view);
    }

    /** The four filters, in upstream's order; none for a pod without volumes. */
    public List<Filter> prepare(Pod replica) {
        if (replica.spec().volumes().isEmpty()) {
            return List.of();
        }
        namespace = replica.namespace();
        mounts = binder.mounts(replica);
        List<Mount> judged = view.isIdle()
                ? mounts.stream()
                        .filter(mount -> mount.state() == Mount.State.BOUND)
                        .toList()
                : mounts;
        binding = new VolumeBinding(view, binder, judged);
        return List.of(
                new VolumeRestrictions(this, replica, view.isIdle() ? existing(mounts) : mounts),
                new NodeVolumeLimits(view, this, replica, judged),
                binding,
                new VolumeZone(view.nodes(), judged));
    }

    /** The mounts of the replica that was prepared last. */
    public List<Mount> mounts() {
        return mounts;
    }

    public Binder binder() {
        return binder;
    }

    /** Binds the prepared replica's claims, now that it has a node. */
    public void bind(int node) {
        if (binding != null) {
            binding.bind(node);
        }
    }

    public boolean differByReplica() {
        return !mounts.isEmpty() && mounts.stream().anyMatch(Mount::isPerReplica);
    }

    /** Whether all replicas name one claim that only one pod may use. */
    public boolean sharesSinglePodClaim() {
        return !mounts.isEmpty()
                && existing(mounts).stream()
                        .anyMatch(mount -> !mount.isPerReplica()
                                && mount.existingClaim().spec().isForOnePod());
    }

    public void count(Pod pod, int node, int copies) {
        if (pod.spec().volumes().isEmpty()) {
            return;
        }
        List<Pod> here = arrived.computeIfAbsent(node, unused -> new ArrayList<>());
        boolean isArrival = copies > 0 ? !left.remove(pod) : here.remove(pod);
        if (!isArrival) {
            if (copies < 0) {
                left.add(pod);
            }
            return;
        }
        if (copies > 0) {
            here.add(pod);
        }
        for (String claim : pod.claimNames()) {
            List<Integer> nodes =
                    claimInFlight.computeIfAbsent(pod.namespace() + "/" + claim, unused -> new ArrayList<>());
            if (copies > 0) {
                nodes.add(node);
            } else {
                nodes.remove(Integer.valueOf(node));
            }
        }
    }

    /** The view's pods that mount a claim and that the simulation has not removed. */
    public List<Pod> holders(Mount mount) {
        List<Pod> holders = new ArrayList<>(view.pods().usingClaim(namespace, mount.claimName()));
        holders.removeIf(left::contains);
        return holders;
    }

    boolean isInUse(Mount mount) {
        return !claimInFlight
                        .getOrDefault(namespace + "/" + mount.claimName(), List.of())
                        .isEmpty()
                || !holders(mount).isEmpty();
    }

    /** The pods with volumes that are on a node now. */
    List<Pod> podsOn(int node) {
        List<Pod> pods = new ArrayList<>(arrived.getOrDefault(node, List.of()));
        NodeLoad load = view.occupancy().load(node);
        if (load.volumes() > 0) {
            for (Pod pod : load.pods()) {
                if (!pod.spec().volumes().isEmpty() && !left.contains(pod)) {
                    pods.add(pod);
                }
            }
        }
        return pods;
    }

    /** An upper bound on the number of volumes on a node, computed without going through its pods. */
    int mostVolumesOn(int node) {
        int volumes = view.occupancy().load(node).volumes();
        for (Pod pod : arrived.getOrDefault(node, List.of())) {
            volumes += pod.spec().volumes().size();
        }
        return volumes;
    }

    private static List<Mount> existing(List<Mount> mounts) {
        return mounts.stream().filter(mount -> mount.claim() != null).toList();
    }
}
