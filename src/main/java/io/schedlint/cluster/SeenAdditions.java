package io.schedlint.cluster;

import io.schedlint.model.Kind;
import io.schedlint.model.Lazy;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.InjectedContainers;
import io.schedlint.model.pod.InjectionSwitches;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodAdditions;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.policy.RuntimeClass;
import io.schedlint.model.workload.Workload;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** What admission has added to each workload's running pods, with totals by namespace and for the cluster. */
final class SeenAdditions {
    static final SeenAdditions NONE = new SeenAdditions(HashTreePMap.empty());

    private static final String WIDESPREAD = "";

    /** A tenant can give its own pods anything, so what one namespace shows says nothing about the others. */
    private static final int NAMESPACES_FOR_WIDESPREAD = 2;

    /** The limit on each of containers, tolerations and node selector entries. No real injector adds this many. */
    private static final int MOST_ADDED = 100;

    /** @param switches of the workload's template */
    record Seen(PodAdditions additions, InjectionSwitches switches) {
        static final Seen NOTHING = new Seen(PodAdditions.NONE, InjectionSwitches.NONE);
    }

    private final PMap<ObjectKey, Seen> byWorkload;
    private final Lazy<Map<String, Map<InjectionSwitches, InjectedContainers>>> injections =
            new Lazy<>(this::gatherInjections);
    private final Lazy<Map<String, PodAdditions>> sums = new Lazy<>(this::sum);

    private SeenAdditions(PMap<ObjectKey, Seen> byWorkload) {
        this.byWorkload = byWorkload;
    }

    SeenAdditions with(ObjectKey workload, Seen seen) {
        if (seen.equals(byWorkload.getOrDefault(workload, Seen.NOTHING))) {
            return this;
        }
        return new SeenAdditions(
                seen.equals(Seen.NOTHING) ? byWorkload.minus(workload) : byWorkload.plus(workload, seen));
    }

    PodAdditions in(String namespace) {
        return sums.get().getOrDefault(namespace, PodAdditions.NONE);
    }

    PodAdditions widespread() {
        return in(WIDESPREAD);
    }

    private Map<String, PodAdditions> sum() {
        Map<String, PodAdditions> result = new TreeMap<>();
        inOrder()
                .forEach((workload, seen) -> result.merge(workload.namespace(), seen.additions(), SeenAdditions::plus));
        List<PodAdditions> all = List.copyOf(result.values());
        Map<String, String> selector = new HashMap<>();
        repeated(all, each -> each.nodeSelector().entrySet())
                .forEach(label -> selector.putIfAbsent(label.getKey(), label.getValue()));
        result.put(
                WIDESPREAD,
                new PodAdditions(
                        repeated(all, PodAdditions::tolerations),
                        // This is the work of an admission plugin, and often only one namespace has pods that show it.
                        all.stream().anyMatch(PodAdditions::toleratesRequestedDevices),
                        selector,
                        repeated(all, each -> Set.of(each.schedulerName())).stream()
                                .filter(name -> !name.isEmpty())
                                .findFirst()
                                .orElse(""),
                        InjectedContainers.NONE));
        return result;
    }

    /** The values that enough namespaces show, in the order of the namespaces. */
    private static <T> Set<T> repeated(List<PodAdditions> byNamespace, Function<PodAdditions, Set<T>> values) {
        Map<T, Integer> counts = new LinkedHashMap<>();
        byNamespace.forEach(each -> values.apply(each).forEach(value -> counts.merge(value, 1, Integer::sum)));
        counts.values().removeIf(count -> count < NAMESPACES_FOR_WIDESPREAD);
        return counts.keySet();
    }

    /** The totals are recomputed for each view, so an addition that would make one too large is dropped. */
    private static PodAdditions plus(PodAdditions sum, PodAdditions more) {
        PodAdditions larger = sum.plus(more);
        return larger.tolerations().size() > MOST_ADDED
                        || larger.nodeSelector().size() > MOST_ADDED
                        || larger.injected().all().size() > MOST_ADDED
                ? sum
                : larger;
    }

    private static InjectedContainers plus(InjectedContainers sum, InjectedContainers more) {
        return sum.all().size() >= MOST_ADDED ? sum : sum.plus(more);
    }

    boolean showsInjections() {
        return !injections.get().isEmpty();
    }

    /** The containers injected under these settings in this namespace, or else in the first other one that has any. */
    InjectedContainers injectedUnder(
            InjectionSwitches switches, String namespace, Function<String, InjectionSwitches> ofNamespace) {
        Map<String, Map<InjectionSwitches, InjectedContainers>> all = injections.get();
        Function<String, InjectedContainers> seenIn = other -> all.getOrDefault(other, Map.of()).entrySet().stream()
                .filter(seen -> {
                    InjectionSwitches theirs = seen.getKey().within(ofNamespace.apply(other));
                    return switches.askFor(theirs)
                            && (other.equals(namespace) || !theirs.on().isEmpty());
                })
                .map(Map.Entry::getValue)
                .reduce(InjectedContainers.NONE, SeenAdditions::plus);
        return Stream.concat(Stream.of(namespace), switches.on().isEmpty() ? Stream.empty() : all.keySet().stream())
                .map(seenIn)
                .filter(found -> !found.equals(InjectedContainers.NONE))
                .findFirst()
                .orElse(InjectedContainers.NONE);
    }

    private Map<String, Map<InjectionSwitches, InjectedContainers>> gatherInjections() {
        Map<String, Map<InjectionSwitches, InjectedContainers>> result = new TreeMap<>();
        inOrder().forEach((workload, seen) -> {
            if (!seen.additions().injected().equals(InjectedContainers.NONE)) {
                result.computeIfAbsent(workload.namespace(), unused -> new LinkedHashMap<>())
                        .merge(seen.switches(), seen.additions().injected(), SeenAdditions::plus);
            }
        });
        return result;
    }

    /** Sorted, because the first of two conflicting workloads wins, and that must not depend on hash order. */
    private Map<ObjectKey, Seen> inOrder() {
        Map<ObjectKey, Seen> sorted = new TreeMap<>(Comparator.comparing(ObjectKey::namespace)
                .thenComparing(ObjectKey::name)
                .thenComparing(ObjectKey::kind));
        sorted.putAll(byWorkload);
        return sorted;
    }

    static Seen observe(Workload workload, List<Pod> pods, ObjectStore store) {
        if (workload.podSets().size() > 1 || workload.operated() != null) {
            // Nothing tells which template a pod came from, or what its operator added.
            return Seen.NOTHING;
        }
        PodSpec template = workload.template().spec();
        PodAdditions seen = PodAdditions.NONE;
        PodSpec previous = null;
        for (Pod pod : pods) {
            if (pod.isPlaced() && workload.template().revision().made(pod) && !isAlike(pod.spec(), previous)) {
                previous = pod.spec();
                seen = plus(seen, difference(template, previous, store));
            }
        }
        return seen.equals(PodAdditions.NONE)
                ? Seen.NOTHING
                : new Seen(seen, workload.template().traits().switches());
    }

    private static boolean isAlike(PodSpec spec, @Nullable PodSpec other) {
        return other != null
                && spec.sizing().equals(other.sizing())
                && spec.nodeRules().tolerations().equals(other.nodeRules().tolerations())
                && spec.nodeRules().nodeSelector().equals(other.nodeRules().nodeSelector())
                && spec.schedulerName().equals(other.schedulerName());
    }

    private static PodAdditions difference(PodSpec template, PodSpec pod, ObjectStore store) {
        NodeRules expected = template.nodeRules();
        if (store.get(ObjectKey.of(Kind.RUNTIME_CLASS, template.runtimeClassName())) instanceof RuntimeClass runtime) {
            expected = expected.plusTolerations(runtime.tolerations()).plusSelector(runtime.nodeSelector());
        }
        Set<Toleration> written = new HashSet<>(expected.tolerations());
        Set<Toleration> tolerations = new HashSet<>();
        boolean devices = false;
        for (Toleration toleration : pod.nodeRules().tolerations()) {
            // Kubernetes adds tolerations for node conditions by itself.
            if (written.contains(toleration) || toleration.key().startsWith("node.kubernetes.io/")) {
                continue;
            }
            if (pod.sizing().request().has(toleration.key())) {
                devices = true;
            } else {
                tolerations.add(toleration);
            }
        }
        Map<String, String> selector = new HashMap<>(pod.nodeRules().nodeSelector());
        selector.entrySet().removeAll(expected.nodeSelector().entrySet());
        String scheduler = pod.schedulerName().equals(template.schedulerName()) ? "" : pod.schedulerName();
        return new PodAdditions(
                tolerations, devices, selector, scheduler, InjectedContainers.into(template.sizing(), pod.sizing()));
    }
}
