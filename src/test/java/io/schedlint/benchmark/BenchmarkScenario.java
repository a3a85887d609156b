package io.schedlint.benchmark;

import io.schedlint.model.result.Verdict;
import java.util.Locale;

/** The workloads that are judged. The Nth of a scenario differs from every other, so remembered answers do not help. */
public enum BenchmarkScenario {
    PLAIN(Verdict.SCHEDULABLE),
    ANTI_AFFINITY(Verdict.SCHEDULABLE),
    SPREAD(Verdict.SCHEDULABLE),
    SELECTOR_TYPO(Verdict.NEVER),
    VOCABULARY_TYPO(Verdict.NEVER),
    TOO_LARGE(Verdict.NEVER);

    final Verdict verdict;

    BenchmarkScenario(Verdict verdict) {
        this.verdict = verdict;
    }

    String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** A pod, or above one replica a Deployment, that joins one of the cluster's applications. */
    String manifest(int number, int replicas, int nodes, String namespace) {
        String app = "app-" + number % nodes;
        String serial = SyntheticCluster.serial(number % nodes, number % 10);
        String rules = switch (this) {
            case PLAIN, TOO_LARGE -> "";
            case ANTI_AFFINITY -> avoid(app) + ",";
            case SPREAD -> """
                    "topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"topology.kubernetes.io/zone",
                    "whenUnsatisfiable":"DoNotSchedule","labelSelector":{"matchLabels":{"app":"%s"}}}],
                    """.formatted(app);
            case SELECTOR_TYPO -> "\"nodeSelector\":{\"pool\":\"pol-" + number + "\"},";
            case VOCABULARY_TYPO ->
                "\"nodeSelector\":{\"inventory.example/serial-%d\":\"%s%d\"},"
                        .formatted(number % 10, serial, number / nodes);
        };
        String spec = rules + container(this == TOO_LARGE ? 70_000 + number : 100 + number % 997, "");
        String labels = "\"labels\":{\"app\":\"" + app + "\",\"release\":\"r" + number + "\"}";
        if (replicas == 1) {
            return pod("new-" + number, namespace, labels, spec);
        }
        return """
                {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"new-%d","namespace":"%s"},"spec":{"replicas":%d,
                "selector":{"matchLabels":{"release":"r%1$d"}},"template":{"metadata":{%s},"spec":{%s}}}}
                """.formatted(number, namespace, replicas, labels, spec);
    }

    String manifest(int number, int replicas, int nodes) {
        return manifest(number, replicas, nodes, SyntheticCluster.team(number % nodes));
    }

    static String pod(String name, String namespace, String labels, String spec) {
        return """
                {"apiVersion":"v1","kind":"Pod","metadata":{"name":"%s","namespace":"%s","resourceVersion":"1",%s},"spec":{%s}}
                """.formatted(name, namespace, labels, spec);
    }

    static String avoid(String app) {
        return affinity("podAntiAffinity", app);
    }

    static String affinity(String sort, String app) {
        return """
                "affinity":{"%s":{"requiredDuringSchedulingIgnoredDuringExecution":
                [{"topologyKey":"kubernetes.io/hostname","labelSelector":{"matchLabels":{"app":"%s"}}}]}}
                """.formatted(sort, app);
    }

    static String container(int millicores, String environment) {
        return """
                "containers":[{"name":"main","image":"app:1","env":[%s],"resources":{"requests":{"cpu":"%dm","memory":"512Mi"}}}]
                """.formatted(environment, millicores);
    }
}
