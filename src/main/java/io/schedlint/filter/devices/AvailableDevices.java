package io.schedlint.filter.devices;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.devices.DeviceInventory;
import io.schedlint.model.Behaviour;
import io.schedlint.model.device.Device;
import java.util.function.IntPredicate;

/**
 * Decides which devices a request can get.
 *
 * @param isOptimistic true to count every device that could become usable, not just those surely usable now
 */
record AvailableDevices(ClusterView view, DeviceInventory inventory, boolean isOptimistic, IntPredicate isTaken) {
    /** Whether the device suits the request, even if it is taken. */
    boolean suits(DeviceRequestOption choice, int number) {
        if (isOptimistic || !choice.matches().has(number)) {
            return isOptimistic && choice.matches().mayHave(number);
        }
        Device device = inventory.device(number);
        return device.unmodelled().isEmpty()
                && !isSkipped(number)
                && (device.taints().isEmpty()
                        || !view.has(Behaviour.DEVICES_HAVE_TAINTS)
                        || choice.request().barrier(device) == null);
    }

    /** Tests the bit sets first, because a search visits many nodes whose devices are taken. */
    boolean offers(DeviceRequestOption choice, int number) {
        return choice.matches().mayHave(number)
                && (!isTaken.test(number) || staysFree(choice, number))
                && suits(choice, number);
    }

    /** Whether other claims can still get the device afterwards. */
    boolean staysFree(DeviceRequestOption choice, int number) {
        return choice.request().isAdmin() || isDivisible(number);
    }

    boolean isDivisible(int number) {
        return isOptimistic && inventory.device(number).isShareable();
    }

    boolean isSkipped(int number) {
        return inventory.isUnsettled(number) && view.has(Behaviour.UNSETTLED_POOLS_ARE_SKIPPED);
    }

    /** A copy with no device taken, which counts every device that could become usable. */
    AvailableDevices untouched() {
        return new AvailableDevices(view, inventory, true, unused -> false);
    }
}
