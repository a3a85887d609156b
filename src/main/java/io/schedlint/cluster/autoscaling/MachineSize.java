package io.schedlint.cluster.autoscaling;

import io.schedlint.model.Resources;
import java.util.List;
import java.util.function.Predicate;

/**
 * A size that a pool's nodes may come in.
 *
 * @param size the most that one node offers; cpu, memory and the like are unbounded where not listed
 * @param devices whether a node may have an extended resource that {@code size} does not list
 * @param isLikely false if the size merely cannot be ruled out: it prevents a {@code never}, but promises nothing
 * @param capacity the least that one node counts against a NodePool's limits; empty if that is not known
 */
public record MachineSize(Resources size, Predicate<String> devices, boolean isLikely, Resources capacity) {
    static final MachineSize ANY = new MachineSize(Resources.NONE, unused -> true, true);
    static final MachineSize UNSEEN = new MachineSize(Resources.NONE, unused -> true, false);

    MachineSize(Resources size, Predicate<String> devices, boolean isLikely) {
        this(size, devices, isLikely, Resources.NONE);
    }

    /** Whether it is known to have none of a resource. */
    public boolean lacks(String resource) {
        return Resources.isDevice(resource) && !size.has(resource) && !devices.test(resource);
    }

    /** What DaemonSet pods with these requests surely take. A pod that does not fit stays Pending and takes nothing. */
    public Resources takenByDaemonSets(List<Resources> daemons) {
        Resources all = daemons.stream().filter(request -> room(request) > 0).reduce(Resources.NONE, Resources::plus);
        return room(all) > 0 ? all : Resources.NONE;
    }

    MachineSize unlikely() {
        return new MachineSize(size, devices, false, capacity);
    }

    public MachineSize less(Resources taken) {
        return new MachineSize(size.minus(taken), devices, isLikely, capacity);
    }

    /** How many pods with a request it holds. */
    public long room(Resources request) {
        long pods = size.has(Resources.PODS) ? size.count(Resources.PODS) : Long.MAX_VALUE;
        for (String resource : request.names()) {
            long each = request.count(resource);
            if (each > 0 && lacks(resource)) {
                return 0;
            }
            if (each > 0 && size.has(resource)) {
                long fitting = size.count(resource) / each;
                // Once the node is up, GPU sharing may advertise one card many times.
                boolean isShareable = Resources.isExtended(resource) && devices.test(resource);
                pods = Math.min(pods, isShareable && fitting > 0 ? Long.MAX_VALUE : fitting);
            }
        }
        return pods;
    }
}
