package io.schedlint.cluster.autoscaling;

import io.schedlint.model.Labels;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the largest machines that a cloud may supply for some labels. No object in a cluster lists them, and larger
 * ones appear every year. So each estimate gives a likely size, and a larger one that cannot be ruled out.
 */
final class InstanceCatalogue {
    private static final int SLACK = 2;
    /** The table describes AWS, and the largest machines of other clouds are larger. */
    private static final int SLACK_ELSEWHERE = 4;

    private static final int MOST_GPUS = 8;
    private static final int MOST_GPUS_ELSEWHERE = 16;
    private static final long MEBI = 1 << 20;
    /** The least that the kubelet reserves, and the share of memory that Karpenter expects a node to report. */
    private static final long RESERVED_MILLICORES = 60;

    private static final long RESERVED_MEBIBYTES = 400;

    private static final double USABLE_MEMORY = 0.925;
    private static final Set<String> ACCELERATORS = Set.of(
            Resources.NVIDIA_GPU,
            "amd.com/gpu",
            "aws.amazon.com/neuron",
            "aws.amazon.com/neuroncore",
            "habana.ai/gaudi");

    private final String prefix;
    private final boolean isAws;
    private final NodeLabels labels;
    private final Predicate<String> devices;

    /**
     * @param prefix of the keys that describe a machine, such as {@code karpenter.k8s.aws/instance-}
     * @param devices the extended resources that any machine may have
     */
    InstanceCatalogue(String prefix, NodeLabels labels, Predicate<String> devices) {
        this.prefix = prefix;
        this.labels = labels;
        this.devices = devices;
        isAws = prefix.endsWith("/instance-");
    }

    static boolean isAccelerator(String resource) {
        return ACCELERATORS.contains(resource);
    }

    List<MachineSize> machines() {
        List<MachineSize> machines = new ArrayList<>();
        List<@Nullable InstanceType> named = isAws ? named() : List.of();
        named.stream()
                .filter(Objects::nonNull)
                .filter(this::isAllowed)
                .distinct()
                .forEach(type -> add(type, true, machines));
        // A name that cannot be parsed may still be a real instance type.
        if (named.isEmpty() || named.stream().anyMatch(Objects::isNull)) {
            for (String category : InstanceType.categories()) {
                for (String size : sizes()) {
                    InstanceType type = new InstanceType(category, "", size);
                    if (!isAws || isAllowed(type)) {
                        add(type, named.isEmpty() && !type.isHighMemory(), machines);
                    }
                }
            }
        }
        return machines;
    }

    /** The types that the labels list by instance type, or else by family, or else by category. */
    private List<@Nullable InstanceType> named() {
        List<@Nullable InstanceType> named = new ArrayList<>();
        listed(Labels.INSTANCE_TYPE).forEach(name -> named.add(InstanceType.parse(name)));
        List<String> families = listed(prefix + "family");
        for (String size : named.isEmpty() ? sizes() : List.<String>of()) {
            families.forEach(family -> named.add(InstanceType.of(family, size)));
            if (families.isEmpty()) {
                listed(prefix + "category").forEach(category -> named.add(new InstanceType(category, "", size)));
            }
        }
        return named;
    }

    private List<String> sizes() {
        List<String> sizes = isAws ? listed(prefix + "size") : List.of();
        return sizes.isEmpty() ? List.of("") : sizes;
    }

    private List<String> listed(String key) {
        return labels.of(key).isAllBut()
                ? List.of()
                : List.copyOf(labels.of(key).values());
    }

    private boolean isAllowed(InstanceType type) {
        return allows("category", type.category())
                && allows("family", type.family())
                && allows("size", type.size())
                && allows("generation", type.generation());
    }

    private boolean allows(String part, String value) {
        return value.isEmpty() || labels.of(prefix + part).has(value);
    }

    private void add(InstanceType type, boolean isLikely, List<MachineSize> machines) {
        if (isAws && !type.mayHaveAccelerators() && namesAccelerator()) {
            return;
        }
        int slack = isAws ? SLACK : SLACK_ELSEWHERE;
        long gpus = isAws ? MOST_GPUS : MOST_GPUS_ELSEWHERE;
        long cpus = stated("cpu", Math.min(type.cpusBySize(), type.cpusByCategory()));
        long mostCpus = stated("cpu", Math.min(type.cpusBySize(), slack * type.cpusByCategory()));
        long mebibytes = (long) ((cpus > 0 ? cpus : mostCpus) * type.gibibytesPerCpu() * 1024);
        long memory = stated("memory", mebibytes);
        long mostMemory = stated("memory", (long) (mebibytes * slack * USABLE_MEMORY));
        if (isLikely && cpus > 0 && memory > 0) {
            machines.add(machine(
                    type,
                    rounded(cpus * 1000 - RESERVED_MILLICORES, 1000),
                    rounded(Math.max(0, (long) (memory * USABLE_MEMORY) - RESERVED_MEBIBYTES), 1024),
                    stated("gpu-count", gpus),
                    true));
        }
        if (mostCpus > 0 && mostMemory > 0) {
            machines.add(machine(type, mostCpus * 1000, mostMemory, slack * gpus, false));
        }
    }

    private boolean namesAccelerator() {
        return Stream.of("gpu-", "accelerator-")
                .flatMap(device -> Stream.of("name", "manufacturer", "count", "memory")
                        .map(part -> labels.of(prefix + device + part)))
                .anyMatch(values -> !values.mayBeAbsent());
    }

    /** Rounds the estimate for a large machine, so that it does not look exact. */
    private static long rounded(long amount, long unit) {
        return amount < 64 * unit ? amount : amount - amount % unit;
    }

    /** The greatest number up to a bound that the labels allow; 0 if they allow none. */
    private long stated(String part, long bound) {
        ValueSet values = labels.of(prefix + part);
        return values.greatestUpTo(bound).orElse(values.mayBeAbsent() && !part.startsWith("gpu") ? bound : 0);
    }

    private MachineSize machine(InstanceType type, long millicores, long mebibytes, long gpus, boolean isLikely) {
        Resources size = Resources.of(Map.of(
                Resources.CPU,
                new Quantity(millicores, false),
                Resources.MEMORY,
                new Quantity(mebibytes * MEBI * 1000, true)));
        return !type.mayHaveAccelerators()
                ? new MachineSize(size, devices, isLikely)
                : new MachineSize(
                        size.with(Resources.NVIDIA_GPU, Quantity.of(gpus)),
                        devices.or(InstanceCatalogue::isAccelerator),
                        isLikely);
    }
}
