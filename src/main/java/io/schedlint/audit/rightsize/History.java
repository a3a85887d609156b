package io.schedlint.audit.rightsize;

import io.schedlint.audit.Subject;
import io.schedlint.audit.Subjects;
import io.schedlint.audit.WorkloadName;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.kube.InputException;
import io.schedlint.kube.usage.PodUse;
import io.schedlint.kube.usage.Prometheus;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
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
 * Takes {@link Readings} from the kubelets' series in Prometheus, with three queries for each namespace.
 *
 * @param written the span as the user wrote it
 * @param labels that every series must have
 */
public record History(Prometheus server, Duration span, String written, Map<String, String> labels) {
    static final Duration ENOUGH = Duration.ofHours(3);

    private static final String CPU = "container_cpu_usage_seconds_total";
    private static final String MEMORY = "container_memory_working_set_bytes";
    private static final int MOST_STEPS = 2000;
    private static final int SHORTEST_STEP = 61;

    /** The series of one container of one pod. */
    private static final class Mean {
        private double cpuSum;
        private int points;
        private double memory;
    }

    /** @throws InputException if Prometheus fails, or has no series of any pod of the cluster */
    public Readings read(ClusterView cluster, Instant end, Consumer<String> progress) {
        Editor editor = cluster.edit();
        editor.keys(PodUse.KIND).forEach(editor::remove);
        Map<String, List<Subject>> controllers = new Subjects(cluster)
                .controllers().stream()
                        .collect(Collectors.groupingBy(subject -> subject.name().namespace()));
        Map<Readings.Key, Readings.Reading> readings = new HashMap<>();
        Set<String> namespaces = new TreeSet<>(cluster.pods().namespaces());
        int done = 0;
        for (String namespace : namespaces) {
            progress.accept("Asking Prometheus: namespace " + ++done + " of " + namespaces.size());
            Lineage lineage = new Lineage(cluster, namespace, controllers.getOrDefault(namespace, List.of()));
            read(namespace, end, lineage, readings).forEach((pod, parts) -> {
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
        return new Readings(editor.build(), written, readings);
    }

    /** Adds to the readings, and returns the mean use by pod. */
    private Map<String, List<PodUse.Part>> read(
            String namespace, Instant end, Lineage lineage, Map<Readings.Key, Readings.Reading> readings) {
        // A step of no round length does not keep time with a load that does.
        long step = Math.max(SHORTEST_STEP, span.toSeconds() / MOST_STEPS) | 1;
        int steps = (int) (span.toSeconds() / step) + 1;
        Instant start = end.minusSeconds(step * (steps - 1));
        Map<String, Map<String, Mean>> means = new HashMap<>();
        Map<Readings.Key, float[]> busiest = new HashMap<>();
        // irate takes the last two scrapes, so that it smooths no burst away, whatever the interval of scrapes.
        server.between(
                start,
                end,
                Duration.ofSeconds(step),
                query("irate", CPU, namespace, 600),
                (pod, container, time, cores) -> {
                    Mean mean = meanOf(means, pod, container);
                    mean.cpuSum += cores;
                    mean.points++;
                    int index = (int) Math.max(0, Math.min(steps - 1, (time - start.getEpochSecond()) / step));
                    for (WorkloadName workload : lineage.of(pod)) {
                        float[] series =
                                busiest.computeIfAbsent(new Readings.Key(workload, container), unused -> gaps(steps));
                        series[index] = Math.max(series[index], (float) cores);
                    }
                });
        Map<Readings.Key, Double> peaks = new HashMap<>();
        server.at(
                end,
                query("max_over_time", MEMORY, namespace, span.toSeconds()),
                (pod, container, time, bytes) -> lineage.of(pod)
                        .forEach(workload -> peaks.merge(new Readings.Key(workload, container), bytes, Math::max)));
        server.at(
                end,
                query("avg_over_time", MEMORY, namespace, span.toSeconds()),
                (pod, container, time, bytes) -> meanOf(means, pod, container).memory = bytes);
        peaks.forEach((key, peak) -> {
            float[] series = busiest.get(key);
            if (series != null) {
                readings.put(key, reading(series, step, peak));
            }
        });
        Map<String, List<PodUse.Part>> pods = new HashMap<>();
        means.forEach((pod, containers) -> pods.put(
                pod,
                containers.entrySet().stream()
                        .map(part -> new PodUse.Part(
                                part.getKey(),
                                Math.round(1000 * part.getValue().cpuSum / Math.max(1, part.getValue().points)),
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

    private static Readings.Reading reading(float[] series, long step, double peak) {
        Arrays.sort(series);
        int first = 0;
        while (first < series.length - 1 && series[first] < 0) {
            first++;
        }
        int points = series.length - first;
        float percentile = series[first + (points * 95 + 99) / 100 - 1];
        return new Readings.Reading(
                Math.max(0, Math.round(1000.0 * percentile)), Math.round(peak), points * step >= ENOUGH.toSeconds());
    }

    private static Mean meanOf(Map<String, Map<String, Mean>> means, String pod, String container) {
        return means.computeIfAbsent(pod, unused -> new TreeMap<>()).computeIfAbsent(container, unused -> new Mean());
    }

    /** A negative value stands for a step at which no pod ran. */
    private static float[] gaps(int steps) {
        float[] series = new float[steps];
        Arrays.fill(series, -1);
        return series;
    }
}
