package io.schedlint.rightsize;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.document.InputException;
import io.schedlint.kube.usage.PodUse;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.prometheus.Prometheus;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Reads {@link UsageReadings} from the kubelets' metrics in Prometheus, one namespace after another.
 *
 * @param written the duration as the user typed it
 * @param labels the labels that every series must have
 */
public record UsageHistory(Prometheus server, Duration span, String written, Map<String, String> labels) {
    static final Duration ENOUGH = Duration.ofHours(3);

    private static final String CPU = "container_cpu_usage_seconds_total";
    private static final String MEMORY = "container_memory_working_set_bytes";
    /** How many seconds before each query time Prometheus looks for a scrape. */
    private static final int LOOKBACK = 600;

    /** Accumulates the mean usage of one container of one pod. */
    private static final class Mean {
        private double cpuSeconds;
        private long seconds;
        private double memory;
    }

    /** @throws InputException if Prometheus fails, or has no series of any pod of the cluster */
    public UsageReadings read(ClusterView cluster, Instant end, Consumer<String> progress) {
        ViewEditor editor = cluster.edit();
        editor.keys(PodUse.KIND).forEach(editor::remove);
        Map<String, List<TopLevelWorkload>> controllers = new TopLevelWorkloads(cluster)
                .controllers().stream()
                        .collect(Collectors.groupingBy(
                                topLevel -> topLevel.name().namespace()));
        Map<UsageReadings.Key, UsageReadings.Reading> readings = new HashMap<>();
        Set<String> namespaces = new TreeSet<>(cluster.pods().namespaces());
        QueryRanges times = new QueryRanges(end, span);
        float[] anyContainer = times.emptySeries();
        int done = 0;
        for (String namespace : namespaces) {
            progress.accept("Asking Prometheus: namespace " + ++done + " of " + namespaces.size());
            PastPodOwners owners =
                    new PastPodOwners(cluster, namespace, controllers.getOrDefault(namespace, List.of()));
            read(namespace, end, times, anyContainer, owners, readings).forEach((pod, parts) -> {
                if (cluster.find(new ObjectKey(Kind.POD, namespace, pod), Pod.class) != null) {
                    editor.put(new PodUse(namespace, pod, parts));
                }
            });
        }
        if (readings.isEmpty()) {
            throw new InputException(
                    server + " has no " + CPU + " and " + MEMORY + " of this cluster's workloads in the last " + written
                            + ": it must scrape the kubelets' /metrics/cadvisor, and keep the labels namespace, pod and container");
        }
        return new UsageReadings(
                editor.build(), new HistoryCoverage(span, written, times.covered(anyContainer)), readings);
    }

    /** Adds to {@code readings} and {@code anyContainer}, and returns the mean usage of each pod. */
    private Map<String, List<PodUse.Part>> read(
            String namespace,
            Instant end,
            QueryRanges times,
            float[] anyContainer,
            PastPodOwners owners,
            Map<UsageReadings.Key, UsageReadings.Reading> readings) {
        Map<String, Map<String, Mean>> means = new HashMap<>();
        Map<UsageReadings.Key, float[]> busiest = new HashMap<>();
        // irate takes the last two scrapes, so that it smooths no burst away, whatever the interval of scrapes.
        // A time counts as history only if memory was measured then too.
        String cpu = query("irate", CPU, namespace, LOOKBACK) + " and "
                + query("count_over_time", MEMORY, namespace, LOOKBACK);
        for (QueryRanges.Range range : times.ranges()) {
            server.between(
                    Instant.ofEpochSecond(range.start()),
                    Instant.ofEpochSecond(range.end()),
                    Duration.ofSeconds(range.step()),
                    cpu,
                    (pod, container, time, cores) -> {
                        Mean mean = meanOf(means, pod, container);
                        mean.cpuSeconds += cores * range.step();
                        mean.seconds += range.step();
                        times.raise(anyContainer, time, cores);
                        for (WorkloadName workload : owners.of(pod)) {
                            UsageReadings.Key key = new UsageReadings.Key(workload, container);
                            times.raise(busiest.computeIfAbsent(key, unused -> times.emptySeries()), time, cores);
                        }
                    });
        }

        Map<UsageReadings.Key, Double> peaks = new HashMap<>();
        server.at(
                end,
                query("max_over_time", MEMORY, namespace, span.toSeconds()),
                (pod, container, time, bytes) -> owners.of(pod)
                        .forEach(
                                workload -> peaks.merge(new UsageReadings.Key(workload, container), bytes, Math::max)));
        server.at(
                end,
                query("avg_over_time", MEMORY, namespace, span.toSeconds()),
                (pod, container, time, bytes) -> meanOf(means, pod, container).memory = bytes);
        peaks.forEach((key, peak) -> {
            float[] series = busiest.get(key);
            if (series != null) {
                Duration covered = times.covered(series);
                readings.put(
                        key,
                        new UsageReadings.Reading(
                                Math.round(1000.0 * times.percentile(series, 95)),
                                Math.round(peak),
                                covered,
                                covered.compareTo(ENOUGH) >= 0));
            }
        });
        Map<String, List<PodUse.Part>> pods = new HashMap<>();
        means.forEach((pod, containers) -> pods.put(
                pod,
                containers.entrySet().stream()
                        .map(part -> new PodUse.Part(
                                part.getKey(),
                                Math.round(1000 * part.getValue().cpuSeconds / Math.max(1, part.getValue().seconds)),
                                Math.round(part.getValue().memory)))
                        .toList()));
        return pods;
    }

    /** A restarted container, or one that two Prometheus replicas scrape, has several series. */
    private String query(String function, String metric, String namespace, long seconds) {
        StringJoiner selector = new StringJoiner(",", "{", "}")
                .add("namespace=" + Prometheus.quoted(namespace))
                .add("container!=\"\",container!=\"POD\"");
        labels.forEach((name, value) -> selector.add(name + "=" + Prometheus.quoted(value)));
        return "max by (pod, container) (" + function + "(" + metric + selector + "[" + seconds + "s]))";
    }

    private static Mean meanOf(Map<String, Map<String, Mean>> means, String pod, String container) {
        return means.computeIfAbsent(pod, unused -> new TreeMap<>()).computeIfAbsent(container, unused -> new Mean());
    }
}
