package io.schedlint.filter.devices;

import io.schedlint.cluster.devices.DeviceInventory;
import io.schedlint.model.Behaviour;
import io.schedlint.model.Effort;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceNeeds;
import io.schedlint.model.node.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds devices for all of a pod's claims on one node, by backtracking in upstream's order. With two devices on each of two
 * NUMA nodes, a request for 2 under {@code matchAttribute: numa} gets the first two, and one for 3 gets none.
 */
final class Allocator {
    /** kube-scheduler gives up too, after ten seconds. */
    private static final int MOST_STEPS = 20_000;

    /** @param need the claim's index in the list */
    record Pick(int need, DeviceRequestOption choice, int device) {}

    /** @param picks null if it found none */
    record Result(@Nullable List<Pick> picks, @Nullable AllocationError failure, boolean gaveUp) {
        static final Result NONE = new Result(null, null, false);
    }

    private final AvailableDevices stock;
    private final List<PodDeviceClaim> needs;
    private final Node node;
    private final int[] devices;
    private final boolean heedsErrors;
    private final List<Pick> picks = new ArrayList<>();
    private @Nullable AllocationError failure;
    private int steps;

    private Allocator(
            AvailableDevices stock, List<PodDeviceClaim> needs, Node node, int[] devices, boolean heedsErrors) {
        this.stock = stock;
        this.needs = needs;
        this.node = node;
        this.devices = devices;
        this.heedsErrors = heedsErrors;
    }

    /**
     * @param devices the devices that the node can reach, in order
     * @param heedsErrors if false, a device on which a selector fails simply does not match
     */
    static Result allocate(
            AvailableDevices stock, List<PodDeviceClaim> needs, Node node, int[] devices, boolean heedsErrors) {
        if (!heedsErrors && DeviceBound.of(stock, needs, devices, true) == 0) {
            return Result.NONE;
        }
        Allocator search = new Allocator(stock, needs, node, devices, heedsErrors);
        if (heedsErrors) {
            needs.forEach(search::validate);
        }
        return search.failure == null && search.request(0, 0)
                ? new Result(search.picks, null, false)
                : new Result(null, search.failure, search.steps > MOST_STEPS);
    }

    /** The checks that kube-scheduler makes before it searches. */
    private void validate(PodDeviceClaim need) {
        long total = 0;
        for (List<DeviceRequestOption> choices : need.requests()) {
            long least = Long.MAX_VALUE;
            for (DeviceRequestOption choice : choices) {
                boolean wantsAll = choice.request().wantsAll();
                for (DeviceInventory.Unsettled pool : stock.inventory().unsettled()) {
                    Effort.spend(1);
                    if ((wantsAll || (pool.isInvalid() && !stock.view().has(Behaviour.UNSETTLED_POOLS_ARE_SKIPPED)))
                            && pool.reaches(node)) {
                        fail(AllocationError.Type.UNSETTLED_POOL, need, choice, -1, pool.driver() + "/" + pool.pool());
                    }
                }
                if (wantsAll) {
                    IntStream.of(devices)
                            .filter(choice.matches()::failsOn)
                            .limit(1)
                            .forEach(device -> fail(AllocationError.Type.SELECTOR, need, choice, device, ""));
                }
                least = Math.min(
                        least,
                        wantsAll ? matching(choice).length : choice.request().count());
            }
            total += least;
            if (total > DeviceNeeds.MOST_DEVICES) {
                fail(AllocationError.Type.TOO_MANY, need, choices.get(0), -1, "");
            }
        }
    }

    private boolean request(int need, int index) {
        if (need == needs.size()) {
            return true;
        }
        if (index == needs.get(need).requests().size()) {
            return request(need + 1, 0);
        }
        for (DeviceRequestOption choice : needs.get(need).requests().get(index)) {
            if (goesOn()
                    && (choice.request().wantsAll()
                            ? all(need, index, choice)
                            : isWorthTrying(need, choice)
                                    && some(
                                            need,
                                            index,
                                            choice,
                                            choice.request().count(),
                                            0))) {
                return true;
            }
        }
        return false;
    }

    /** Avoids trying every subset when there are too few devices. */
    private boolean isWorthTrying(int need, DeviceRequestOption choice) {
        int found = 0;
        for (int device : devices) {
            if (stock.suits(choice, device)
                    ? isFree(need, choice, device)
                    : heedsErrors && choice.matches().failsOn(device)) {
                if (++found == choice.request().count()
                        || stock.isDivisible(device)
                        || choice.matches().failsOn(device)) {
                    return hasRoom(need, choice.request().count());
                }
            }
        }
        return false;
    }

    private boolean some(int need, int index, DeviceRequestOption choice, int left, int from) {
        if (left == 0) {
            return request(need, index + 1);
        }
        for (int place = from; place < devices.length && goesOn(); place++) {
            int device = devices[place];
            if (heedsErrors
                    && choice.matches().failsOn(device)
                    && !stock.isSkipped(device)
                    && isFree(need, choice, device)) {
                fail(AllocationError.Type.SELECTOR, needs.get(need), choice, device, "");
            } else if (stock.suits(choice, device)
                    && isFree(need, choice, device)
                    && broken(need, choice, device) == null) {
                picks.add(new Pick(need, choice, device));
                if (some(need, index, choice, left - 1, stock.isDivisible(device) ? place : place + 1)) {
                    return true;
                }
                picks.remove(picks.size() - 1);
            }
        }
        return false;
    }

    private boolean all(int need, int index, DeviceRequestOption choice) {
        int[] wanted = matching(choice);
        int before = picks.size();
        boolean holds =
                IntStream.of(devices).anyMatch(device -> stock.suits(choice, device)) && hasRoom(need, wanted.length);
        for (int place = 0; holds && place < wanted.length; place++) {
            holds = stock.suits(choice, wanted[place]) && isFree(need, choice, wanted[place]);
            DeviceNeeds.Constraint broken = holds ? broken(need, choice, wanted[place]) : null;
            if (broken != null && heedsErrors) {
                fail(AllocationError.Type.CONSTRAINT, needs.get(need), choice, wanted[place], broken.attribute());
            }
            holds &= broken == null;
            picks.add(new Pick(need, choice, wanted[place]));
        }
        if (holds && request(need, index + 1)) {
            return true;
        }
        picks.subList(before, picks.size()).clear();
        return false;
    }

    private int[] matching(DeviceRequestOption choice) {
        return IntStream.of(devices).filter(choice.matches()::has).toArray();
    }

    private boolean hasRoom(int need, int more) {
        long held = more;
        for (Pick pick : picks) {
            held += pick.need == need ? 1 : 0;
        }
        return held <= DeviceNeeds.MOST_DEVICES;
    }

    private boolean isFree(int need, DeviceRequestOption choice, int device) {
        if (stock.isDivisible(device)) {
            return true;
        }
        boolean isAdmin = choice.request().isAdmin();
        for (Pick pick : picks) {
            if (pick.device == device
                    && (pick.need == need || !(isAdmin || pick.choice.request().isAdmin()))) {
                return false;
            }
        }
        return isAdmin || !stock.isTaken().test(device);
    }

    private DeviceNeeds.@Nullable Constraint broken(int need, DeviceRequestOption choice, int device) {
        for (DeviceNeeds.Constraint constraint : needs.get(need).claim().needs().constraints()) {
            if (constraint.binds(choice.request()) && !keeps(constraint, need, device)) {
                return constraint;
            }
        }
        return null;
    }

    private boolean keeps(DeviceNeeds.Constraint constraint, int need, int device) {
        Object value = stock.inventory().device(device).attributes().get(constraint.attribute());
        for (Pick pick : picks) {
            if (value != null && pick.need == need && constraint.binds(pick.choice.request())) {
                Object other =
                        stock.inventory().device(pick.device).attributes().get(constraint.attribute());
                if (value != Device.Opaque.VALUE
                        && other != Device.Opaque.VALUE
                        && value.equals(other) == constraint.isDistinct()) {
                    return false;
                }
            }
        }
        return value != null;
    }

    private boolean goesOn() {
        Effort.spend(1 + picks.size() / 4);
        return failure == null && ++steps <= MOST_STEPS;
    }

    private void fail(
            AllocationError.Type type, PodDeviceClaim need, DeviceRequestOption choice, int device, String subject) {
        failure = failure != null ? failure : new AllocationError(type, need, choice, node, device, subject);
    }
}
