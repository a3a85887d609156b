package io.schedlint.model;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** Amounts by resource name, in the order of the names. */
public record Resources(SortedMap<String, Quantity> amounts) {
    public static final Resources NONE = of(Map.of());
    public static final String CPU = "cpu";
    public static final String MEMORY = "memory";
    public static final String PODS = "pods";
    public static final String EPHEMERAL_STORAGE = "ephemeral-storage";
    public static final String NVIDIA_GPU = "nvidia.com/gpu";

    public static Resources of(Map<String, Quantity> amounts) {
        return new Resources(Collections.unmodifiableSortedMap(new TreeMap<>(amounts)));
    }

    /** A device or other resource that something besides the kubelet offers. */
    public static boolean isExtended(String name) {
        return name.contains("/") && !name.contains("kubernetes.io/");
    }

    /** Whether a node has the resource only if it was set up for it. Such a resource cannot be overcommitted. */
    public static boolean isDevice(String name) {
        return isExtended(name) || isHugePages(name);
    }

    /** Also accepts ResourceQuota names, such as {@code requests.memory}. */
    public static boolean isBytes(String name) {
        return name.endsWith(MEMORY) || name.endsWith("storage") || name.contains("hugepages-");
    }

    public static boolean isHugePages(String name) {
        return name.startsWith("hugepages-");
    }

    /** Zero for a name that is not listed. */
    public Quantity get(String name) {
        Effort.spend(1);
        return amounts.getOrDefault(name, Quantity.ZERO);
    }

    /** In the scheduler's units: thousandths of a cpu, and whole units of all else. */
    public long count(String name) {
        return name.equals(CPU) ? get(name).millis() : get(name).units();
    }

    public boolean has(String name) {
        return amounts.containsKey(name);
    }

    public Set<String> names() {
        return amounts.keySet();
    }

    public boolean isEmpty() {
        return amounts.isEmpty();
    }

    public Resources with(String name, Quantity amount) {
        return of(Map.of(name, amount)).orElse(this);
    }

    public Resources without(String name) {
        Map<String, Quantity> rest = new HashMap<>(amounts);
        rest.remove(name);
        return of(rest);
    }

    public Resources plus(Resources other) {
        return merge(other, Quantity::plus);
    }

    /** The result is never below zero, and has only the resources that this object lists. */
    public Resources minus(Resources taken) {
        Map<String, Quantity> left = new HashMap<>(amounts);
        left.replaceAll((name, amount) -> amount.minus(taken.get(name)));
        return of(left);
    }

    public Resources max(Resources other) {
        return merge(other, Quantity::max);
    }

    /** Takes the resources that are not listed here from the defaults. */
    public Resources orElse(Resources defaults) {
        return merge(defaults, (own, unused) -> own);
    }

    private Resources merge(Resources other, BinaryOperator<Quantity> onBoth) {
        Effort.spend(1 + amounts.size() + other.amounts.size());
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        SortedMap<String, Quantity> merged = new TreeMap<>(amounts);
        other.amounts.forEach((name, amount) -> merged.merge(name, amount, onBoth));
        return new Resources(Collections.unmodifiableSortedMap(merged));
    }
}
