package io.schedlint.cluster.autoscaling;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an AWS instance type's name, and the size limits that they imply. The bounds held for all types in
 * Karpenter's reference of August 2026. Each part is empty where it is not known.
 */
record InstanceType(String category, String family, String size) {
    /** The most cpus, and the most GiB per cpu. */
    private record Bounds(int cpus, double memory) {}

    private static final Map<String, Bounds> CATEGORIES = Map.of(
            "c",
            new Bounds(384, 2.7),
            "m",
            new Bounds(384, 4),
            "r",
            new Bounds(384, 8),
            "t",
            new Bounds(8, 4),
            "g",
            new Bounds(192, 10.7),
            "p",
            new Bounds(192, 21.4),
            "i",
            new Bounds(192, 8),
            "x",
            new Bounds(384, 32),
            "u",
            new Bounds(896, 36.6));
    private static final Bounds OTHER = new Bounds(192, 32);
    private static final Map<String, Double> MEMORY_EXCEPTIONS = Map.of("m2", 8.6);
    private static final Map<String, Integer> CPU_EXCEPTIONS =
            Map.of("c1.xlarge", 8, "c4.8xlarge", 36, "d2.8xlarge", 36);
    private static final Set<String> WITHOUT_ACCELERATORS = Set.of("a", "c", "m", "r", "t", "i", "x", "z");

    private static final List<String> SMALL = List.of("nano", "micro", "small", "medium", "large");
    static final List<String> SIZES = Stream.of(
                    SMALL,
                    List.of("xlarge", "metal"),
                    IntStream.of(2, 3, 4, 6, 8, 9, 10, 12, 16, 18, 24, 32, 48, 96)
                            .mapToObj(times -> times + "xlarge")
                            .toList())
            .flatMap(List::stream)
            .toList();
    private static final Pattern MULTIPLE = Pattern.compile("(\\d{0,4})xlarge|metal-(\\d{1,4})xl");
    private static final Pattern FAMILY = Pattern.compile("([a-z]+)(?:-\\d+tb)?(\\d{0,3})[a-z0-9-]*");

    /** The categories that have bounds of their own, and the empty one for all others. */
    static List<String> categories() {
        return Stream.concat(CATEGORIES.keySet().stream().sorted(), Stream.of(""))
                .toList();
    }

    /** Null if the text is not a family name. */
    static @Nullable InstanceType of(String family, String size) {
        Matcher parts = FAMILY.matcher(family);
        return parts.matches() ? new InstanceType(parts.group(1), family, size) : null;
    }

    /** Null unless it is a family, a dot and a size. */
    static @Nullable InstanceType parse(String name) {
        String[] parts = name.split("\\.", -1);
        return parts.length == 2 && isSize(parts[1]) ? of(parts[0], parts[1]) : null;
    }

    static boolean isSize(String size) {
        return SIZES.contains(size) || MULTIPLE.matcher(size).matches();
    }

    String generation() {
        Matcher parts = FAMILY.matcher(family);
        return parts.matches() ? parts.group(2) : "";
    }

    /** The most cpus for this size, which new types do not change; unlimited if the size does not tell. */
    long cpusBySize() {
        Matcher multiple = MULTIPLE.matcher(size);
        if (!multiple.matches()) {
            return SMALL.contains(size) ? 2 : Integer.MAX_VALUE;
        }
        String times = Objects.requireNonNullElse(multiple.group(1), multiple.group(2));
        return CPU_EXCEPTIONS.entrySet().stream()
                .filter(odd -> odd.getKey().startsWith(family.isEmpty() ? category : family + ".")
                        && odd.getKey().endsWith("." + size))
                .mapToLong(Map.Entry::getValue)
                .max()
                .orElse(times.isEmpty() ? 4 : 4 * Long.parseLong(times));
    }

    long cpusByCategory() {
        return CATEGORIES.getOrDefault(category, OTHER).cpus();
    }

    double gibibytesPerCpu() {
        return MEMORY_EXCEPTIONS.getOrDefault(
                family, CATEGORIES.getOrDefault(category, OTHER).memory());
    }

    boolean mayHaveAccelerators() {
        return !WITHOUT_ACCELERATORS.contains(category);
    }

    /** High-memory instances, which are provisioned only when asked for by name. */
    boolean isHighMemory() {
        return category.equals("u");
    }
}
