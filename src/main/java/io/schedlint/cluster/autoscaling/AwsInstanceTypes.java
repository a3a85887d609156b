package io.schedlint.cluster.autoscaling;

import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.Lazy;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.ValueSet;
import io.schedlint.model.node.NodeClass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every instance type of the AWS families that clusters use most. It agrees with Karpenter's reference of August 2026. */
final class AwsInstanceTypes {
    /**
     * Families, the maker of their processors, and their sizes. A bare number N is the size Nxlarge. A size may be followed by
     * what does not follow from its name: cpus, MiB of memory, pod slots and GPUs.
     */
    private static final String TABLE = """
            c5              | intel | large xlarge 2 4 9 12 18 24 metal:96
            m5 r5           | intel | large xlarge 2 4 8 12 16 24 metal:96
            c5a m5a r5a     | amd   | large xlarge 2 4 8 12 16 24
            c6i m6i r6i     | intel | large xlarge 2 4 8 12 16 24 32 metal:128
            c6a m6a r6a     | amd   | large xlarge 2 4 8 12 16 24 32 48 metal:192
            c7i m7i r7i     | intel | large xlarge 2 4 8 12 16 24 48 metal-24xl metal-48xl
            c7a m7a r7a     | amd   | medium:1 large xlarge 2 4 8 12 16 24 32 48 metal-48xl
            c6g m6g r6g     | aws   | medium:1 large xlarge 2 4 8 12 16 metal:64
            c7g m7g r7g     | aws   | medium:1 large xlarge 2 4 8 12 16 metal:64
            c8g m8g r8g     | aws   | medium:1 large xlarge 2 4 8 12 16 24 48 metal-24xl metal-48xl
            t3              | intel | nano:2:512:4 micro:2:1024:4 small:2:2048:11 medium:2:4096:17 large:2:8192:35 xlarge 2
            t3a             | amd   | nano:2:512:4 micro:2:1024:4 small:2:2048:8 medium:2:4096:17 large:2:8192:35 xlarge 2
            t4g             | aws   | nano:2:512:4 micro:2:1024:4 small:2:2048:11 medium:2:4096:17 large:2:8192:35 xlarge 2
            g4dn            | intel | xlarge:::29:1 2:::29:1 4:::29:1 8:::58:1 12::::4 16:::58:1 metal:96:::8
            g5              | amd   | xlarge::::1 2::::1 4::::1 8::::1 12:::737:4 16:::234:1 24::::4 48:::345:8
            g6              | amd   | xlarge::::1 2::::1 4::::1 8::::1 12::::4 16::::1 24::::4 48::::8""";

    private static final Map<String, String> GPU_NAMES = Map.of("g4dn", "t4", "g5", "a10g", "g6", "l4");
    private static final Map<String, Integer> MEBIBYTES_PER_CPU = Map.of("c", 2048, "r", 8192);
    private static final NavigableMap<Long, Long> POD_SLOTS_FROM_CPUS =
            new TreeMap<>(Map.of(1L, 8L, 2L, 29L, 4L, 58L, 16L, 234L, 64L, 737L));

    /** The last parts of the label keys for which the table knows every value, or that there is none. */
    private static final Set<String> DESCRIBED = Set.of(
            "category",
            "family",
            "generation",
            "size",
            "cpu",
            "memory",
            "cpu-manufacturer",
            "hypervisor",
            "gpu-name",
            "gpu-manufacturer",
            "gpu-count",
            "accelerator-name",
            "accelerator-manufacturer",
            "accelerator-count");

    private static final long MEBI = 1 << 20;
    private static final Quantity DEFAULT_DISK = Quantity.parse("20Gi");

    /** @param parts the values of its labels, by the last part of the key */
    private record Type(String name, Map<String, String> parts, long cpus, long mebibytes, long podSlots, long gpus) {
        boolean isArm() {
            return "aws".equals(parts.get("cpu-manufacturer"));
        }
    }

    private static final List<Type> TYPES =
            TABLE.lines().flatMap(AwsInstanceTypes::parseRow).toList();
    private static final Set<String> FAMILIES =
            TYPES.stream().map(type -> familyOf(type.name())).collect(Collectors.toUnmodifiableSet());
    private static final Map<String, AwsInstanceTypes> BY_NODE_CLASS_GROUP = Stream.of(
                    Kind.EC2_NODE_CLASS.group(), "eks.amazonaws.com")
            .collect(Collectors.toUnmodifiableMap(group -> group, group -> new AwsInstanceTypes(group + "/instance-")));

    private final String prefix;
    private final Lazy<List<Machine>> machines;

    private AwsInstanceTypes(String prefix) {
        this.prefix = prefix;
        machines = new Lazy<>(() -> TYPES.stream().map(this::machine).toList());
    }

    /** Null for the NodeClass of another cloud. */
    static @Nullable AwsInstanceTypes of(String nodeClassGroup) {
        return BY_NODE_CLASS_GROUP.get(nodeClassGroup);
    }

    /** With the kubelet's default settings. */
    List<Machine> machines() {
        return machines.get();
    }

    /** Whether a machine that lacks this label really has none. */
    boolean describes(String key) {
        return !key.startsWith(prefix) || DESCRIBED.contains(key.substring(prefix.length()));
    }

    /** Whether the labels allow only instance types of the families in the table. */
    boolean hasAll(NodeLabels labels) {
        ValueSet types = labels.of(Labels.INSTANCE_TYPE);
        ValueSet families = labels.of(prefix + "family");
        return (!families.isAllBut() && FAMILIES.containsAll(families.values()))
                || (!types.isAllBut()
                        && types.values().stream()
                                .allMatch(
                                        type -> FAMILIES.contains(familyOf(type)) && InstanceType.parse(type) != null));
    }

    /** The machine with the kubelet settings and the disk of an EC2NodeClass. If unsure, it offers less. */
    static Machine configured(Machine machine, NodeClass nodeClass) {
        Resources allocatable = machine.allocatable();
        long slots = allocatable.count(Resources.PODS);
        long configuredSlots = Math.min(
                nodeClass.maxPods() == null ? slots : nodeClass.maxPods(),
                nodeClass.podsPerCore() == 0
                        ? Long.MAX_VALUE
                        : nodeClass.podsPerCore()
                                * machine.capacity().get(Resources.CPU).units());
        Resources forMoreSlots =
                Resources.NONE.with(Resources.MEMORY, mebibytes(11 * Math.max(0, configuredSlots - slots)));
        return machine.offering(allocatable
                .with(Resources.PODS, Quantity.of(configuredSlots))
                .with(
                        Resources.EPHEMERAL_STORAGE,
                        usable(nodeClass.diskSize().isZero() ? DEFAULT_DISK : nodeClass.diskSize()))
                .minus(nodeClass.reserved().plus(forMoreSlots)));
    }

    /** Follows Karpenter's estimate: the hypervisor takes 7.5% of the memory, and the kubelet reserves more for each pod slot. */
    private Machine machine(Type type) {
        Map<String, String> labels = new HashMap<>(Map.of(
                Labels.INSTANCE_TYPE, type.name(), Labels.OS, "linux", Labels.ARCH, type.isArm() ? "arm64" : "amd64"));
        type.parts().forEach((part, value) -> labels.put(prefix + part, value));
        long memory = (long) ((type.mebibytes() - (type.isArm() ? 64 : 0)) * 0.925);
        long reservedMillicores = Math.max(100, 70 + type.cpus() * 5 / 2);
        Resources devices =
                type.gpus() == 0 ? Resources.NONE : Resources.NONE.with(Resources.NVIDIA_GPU, Quantity.of(type.gpus()));
        return new Machine(
                Map.copyOf(labels),
                devices.with(Resources.CPU, Quantity.of(type.cpus())).with(Resources.MEMORY, mebibytes(memory)),
                devices.with(Resources.CPU, new Quantity(type.cpus() * 1000 - reservedMillicores, false))
                        .with(Resources.MEMORY, mebibytes(memory - 355 - 11 * type.podSlots()))
                        .with(Resources.PODS, Quantity.of(type.podSlots()))
                        .with(Resources.EPHEMERAL_STORAGE, usable(DEFAULT_DISK)),
                "");
    }

    /** The kubelet keeps a tenth free, and reserves 1Gi. */
    private static Quantity usable(Quantity disk) {
        return mebibytes(disk.units() / MEBI * 9 / 10 - 1024);
    }

    private static Quantity mebibytes(long count) {
        return new Quantity(Saturating.multiply(Math.max(0, count), MEBI * 1000), true);
    }

    private static String familyOf(String type) {
        return type.substring(0, Math.max(0, type.indexOf('.')));
    }

    private static Stream<Type> parseRow(String row) {
        String[] columns = row.split("\\s*\\|\\s*");
        return Stream.of(columns[0].split(" "))
                .flatMap(family ->
                        Stream.of(columns[2].split(" ")).map(size -> parseSize(family, columns[1], size.split(":"))));
    }

    private static Type parseSize(String family, String maker, String[] fields) {
        String size = Requirement.isInteger(fields[0]) ? fields[0] + "xlarge" : fields[0];
        InstanceType named = Objects.requireNonNull(InstanceType.of(family, size));
        long cpus = field(fields, 1, named.cpusBySize());
        long mebibytes = field(fields, 2, cpus * MEBIBYTES_PER_CPU.getOrDefault(named.category(), 4096));
        long gpus = field(fields, 4, 0);
        Map<String, String> parts = new HashMap<>(Map.of(
                "category",
                named.category(),
                "family",
                family,
                "generation",
                named.generation(),
                "size",
                size,
                "cpu",
                Long.toString(cpus),
                "memory",
                Long.toString(mebibytes),
                "cpu-manufacturer",
                maker,
                "hypervisor",
                size.startsWith("metal") ? "" : "nitro"));
        if (gpus > 0) {
            parts.putAll(Map.of(
                    "gpu-name",
                    Objects.requireNonNull(GPU_NAMES.get(family)),
                    "gpu-manufacturer",
                    "nvidia",
                    "gpu-count",
                    Long.toString(gpus)));
        }
        long podSlots = field(
                fields,
                3,
                Objects.requireNonNull(POD_SLOTS_FROM_CPUS.floorEntry(cpus)).getValue());
        return new Type(family + "." + size, parts, cpus, mebibytes, podSlots, gpus);
    }

    private static long field(String[] fields, int index, long otherwise) {
        return index < fields.length && !fields[index].isEmpty() ? Long.parseLong(fields[index]) : otherwise;
    }
}
