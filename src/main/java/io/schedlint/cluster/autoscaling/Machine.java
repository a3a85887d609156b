package io.schedlint.cluster.autoscaling;

import io.schedlint.model.Labels;
import io.schedlint.model.Resources;
import java.util.Comparator;
import java.util.Map;

/**
 * A type of machine that is known to exist.
 *
 * @param labels those that follow from the type
 * @param capacity what one such machine counts against a NodePool's limits
 * @param model the name of a node of this type, whose CSI drivers and devices a new node would have; empty for none
 */
public record Machine(Map<String, String> labels, Resources capacity, Resources allocatable, String model) {
    /** No object in a cluster has the prices, so this follows the usual ratios between them. */
    static final Comparator<Machine> CHEAPEST_FIRST =
            Comparator.comparingDouble(machine -> (machine.capacity.count(Resources.CPU) / 1000.0
                            + machine.capacity.count(Resources.MEMORY) / (8.0 * (1 << 30))
                            + machine.capacity.count(Resources.NVIDIA_GPU) * 10)
                    * ("arm64".equals(machine.labels.get(Labels.ARCH)) ? 0.8 : 1));

    /** Empty if it is not known. */
    public String type() {
        return labels.getOrDefault(Labels.INSTANCE_TYPE, "");
    }

    Machine offering(Resources other) {
        return new Machine(labels, capacity, other, model);
    }
}
