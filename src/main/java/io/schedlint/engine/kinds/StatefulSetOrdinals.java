package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Relates a StatefulSet's pods and claims to their ordinals. */
public final class StatefulSetOrdinals {
    /** No cluster holds more pods. */
    private static final int MOST_BELOW_PARTITION = 150_000;

    private StatefulSetOrdinals() {}

    /** The claims that the set's first {@code replicas} pods already have, by ordinal. */
    public static SortedMap<Integer, List<Claim>> claims(ClusterView view, Workload set, int replicas) {
        SortedMap<Integer, List<Claim>> claims = new TreeMap<>();
        for (Volume.Ephemeral template : set.template().claims()) {
            String prefix = template.name() + "-" + set.name();
            for (Claim claim :
                    view.startingWith(Kind.PERSISTENT_VOLUME_CLAIM, set.namespace(), prefix + "-", Claim.class)) {
                int ordinal = ordinal(claim.name(), prefix);
                if (isWanted(set, ordinal, replicas)) {
                    claims.computeIfAbsent(ordinal, unused -> new ArrayList<>()).add(claim);
                }
            }
        }
        return claims;
    }

    public static boolean isBelowPartition(Workload set, Pod pod) {
        return ordinal(set, pod) - set.strategy().firstOrdinal()
                < set.strategy().partition();
    }

    /** The ordinals below the partition that have no pod. The controller makes those pods from the previous template. */
    public static Set<Integer> missingBelowPartition(Workload set, int wanted, OwnPods own) {
        Strategy strategy = set.strategy();
        int below = strategy.rolls() ? Math.min(MOST_BELOW_PARTITION, Math.min(wanted, strategy.partition())) : 0;
        Set<Integer> missing = IntStream.range(0, below)
                .mapToObj(index -> strategy.firstOrdinal() + index)
                .collect(Collectors.toCollection(TreeSet::new));
        Stream.of(own.current(), own.outdated())
                .flatMap(List::stream)
                .forEach(pod -> missing.remove(ordinal(set, pod)));
        return missing;
    }

    public static boolean isWanted(Workload set, int ordinal, int replicas) {
        return ordinal >= set.strategy().firstOrdinal()
                && ordinal - set.strategy().firstOrdinal() < replicas;
    }

    /** -1 for a pod that is not named as one of the set's. */
    public static int ordinal(Workload set, Pod pod) {
        return ordinal(pod.name(), set.name());
    }

    /** -1 unless the name is the prefix, a dash and a number. */
    private static int ordinal(String name, String prefix) {
        String suffix = name.startsWith(prefix + "-") ? name.substring(prefix.length() + 1) : "";
        return suffix.matches("\\d{1,9}") ? Integer.parseInt(suffix) : -1;
    }
}
