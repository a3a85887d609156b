package io.schedlint.filter.devices;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.devices.DeviceInventory;
import io.schedlint.model.Behaviour;
import io.schedlint.model.device.Device;
import java.util.function.IntPredicate;

/**
 * Which devices a request may have.
 *
 * @param isGenerous true for a bound, which counts all that could come to serve; false for only what surely serves today
 */
record AvailableDevices(ClusterView view, DeviceInventory inventory, boolean isGenerous, IntPredicate isTaken) {
    /** Whether or not it is taken. */
    boolean suits(DeviceRequestOption choice, int number) {
        if (isGenerous || !choice.matches().has(number)) {
            return isGenerous && choice.matches().mayHave(number);
        }
        Device device = inventory.device(number);
        return device.unmodelled().isEmpty()
                && !isSkipped(number)
                && (device.taints().isEmpty()
                        || !view.has(Behaviour.DEVICES_HAVE_TAINTS)
                        || choice.request().barrier(device) == null);
    }

    /** Bits are asked first: a search passes many nodes whose devices are held. */
    boolean offers(DeviceRequestOption choice, int number) {
        return choice.matches().mayHave(number)
                && (!isTaken.test(number) || staysFree(choice, number))
                && suits(choice, number);
    }

    /** Whether others can have it too. */
    boolean staysFree(DeviceRequestOption choice, int number) {
        return choice.request().isAdmin() || isDivisible(number);
    }

    boolean isDivisible(int number) {
        return isGenerous && inventory.device(number).isShareable();
    }

    boolean isSkipped(int number) {
        return inventory.isUnsettled(number) && view.has(Behaviour.UNSETTLED_POOLS_ARE_SKIPPED);
    }

    /** With nothing taken, and all that could come to serve. */
    AvailableDevices untouched() {
        return new AvailableDevices(view, inventory, true, unused -> false);
    }
}
