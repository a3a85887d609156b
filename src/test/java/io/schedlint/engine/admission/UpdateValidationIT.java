package io.schedlint.engine.admission;

import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cli.Main;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Result;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each update is sent to the API server, which must refuse it exactly where schedlint says so, live and from a snapshot. */
class UpdateValidationIT {
    private static final String CLAIM =
            "volumeClaimTemplates: [{metadata: {name: data%s}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}%s}}]";
    private static final String PLAIN_CLAIM = CLAIM.formatted("", "1Gi", "");
    private static final String FAILURE =
            "podFailurePolicy: {rules: [{action: %s, onPodConditions: [{type: DisruptionTarget}]}]}";
    private static final String SOURCE =
            ", dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: seed}";
    private static final String INDEXED = "completionMode: Indexed, completions: %s, parallelism: %s";
    private static final String MAIN = "containers: [{name: main, image: 'app:1', %s}]";

    private record Update(ObjectNode before, ObjectNode after) {}

    private static Update ofSpec(String kind, String before, String after) {
        return new Update(workload(kind, before, ""), workload(kind, after, ""));
    }

    private static Update ofPod(String kind, String spec, String before, String after) {
        return new Update(workload(kind, spec, before), workload(kind, spec, after));
    }

    private static Update ofSelector(String kind, String before, String after) {
        Update update = ofSpec(kind, "", "");
        select(update.before, before);
        select(update.after, after);
        return update;
    }

    private static void select(ObjectNode workload, String selector) {
        workload.withObject("/spec").set("selector", Scenario.map(selector));
        workload.withObject("/spec/template/metadata/labels").put("tier", "front");
    }

    private static List<Update> updates() {
        List<Update> updates = new ArrayList<>();
        for (String kind : List.of("Deployment", "ReplicaSet", "DaemonSet", "StatefulSet")) {
            updates.add(ofSelector(kind, "matchLabels: {app: web}", "matchLabels: {app: web, tier: front}"));
            updates.add(ofSelector(kind, "matchLabels: {app: web, tier: front}", "matchLabels: {app: web}"));
            updates.add(ofSelector(
                    kind, "matchLabels: {app: web}", "matchExpressions: [{key: app, operator: In, values: [web]}]"));
            updates.add(ofSelector(
                    kind,
                    "matchLabels: {app: web, tier: front}",
                    "matchLabels: {tier: front, app: web}, matchExpressions: []"));
            updates.add(ofPod(kind, "", "", "image: 'app:2'"));
        }
        Stream.of(
                        CLAIM.formatted("", "2Gi", ""),
                        CLAIM.formatted("", "1024Mi", ", volumeMode: Filesystem"),
                        CLAIM.formatted("", "1073741824", ", storageClassName: null"),
                        CLAIM.formatted("", "1Gi", ", volumeMode: Block"),
                        CLAIM.formatted("", "1Gi", ", storageClassName: fast"),
                        CLAIM.formatted("", "1Gi", ", storageClassName: ''"),
                        CLAIM.formatted(", labels: {chart: v2}", "1Gi", ""),
                        CLAIM.formatted(", labels: {}, annotations: {}", "1Gi", ""),
                        CLAIM.formatted(", annotations: {backup: daily}", "1Gi", ""),
                        PLAIN_CLAIM.replace("{metadata", "{apiVersion: v1, kind: PersistentVolumeClaim, metadata"),
                        PLAIN_CLAIM.replace("ReadWriteOnce", "ReadWriteMany"),
                        PLAIN_CLAIM.replace("name: data", "name: disk"),
                        "volumeClaimTemplates: []",
                        "")
                .forEach(after -> updates.add(ofSpec("StatefulSet", PLAIN_CLAIM, after)));
        String annotated = CLAIM.formatted(", annotations: {backup: daily}", "1Gi", "");
        updates.addAll(List.of(
                ofSpec("StatefulSet", "", PLAIN_CLAIM),
                ofSpec("StatefulSet", annotated, annotated + ", replicas: 2"),
                ofSpec("StatefulSet", "serviceName: a", "serviceName: b"),
                ofSpec("StatefulSet", "", "serviceName: b"),
                ofSpec("StatefulSet", "serviceName: a", ""),
                ofSpec("StatefulSet", "", "podManagementPolicy: Parallel"),
                ofSpec("StatefulSet", "", "podManagementPolicy: OrderedReady"),
                ofSpec("StatefulSet", "podManagementPolicy: OrderedReady", ""),
                ofSpec("StatefulSet", "podManagementPolicy: Parallel", ""),
                ofSpec("StatefulSet", "", "podManagementPolicy: '', serviceName: ''"),
                ofSpec("StatefulSet", "podManagementPolicy: Parallel", "podManagementPolicy: ''"),
                ofSpec("StatefulSet", "", "podManagementPolicy: null, volumeClaimTemplates: null"),
                ofSpec(
                        "StatefulSet",
                        CLAIM.formatted("", "1.5Gi", ", selector: {}"),
                        CLAIM.formatted("", "1.5Gi", ", selector: {}")),
                ofSpec("StatefulSet", CLAIM.formatted("", "1Gi", SOURCE), CLAIM.formatted("", "1Gi", SOURCE)),
                ofPod("Job", "", "serviceAccount: default", "serviceAccountName: default"),
                ofPod("Job", "", "serviceAccountName: default", "serviceAccount: default"),
                ofSpec(
                        "StatefulSet",
                        "",
                        "revisionHistoryLimit: 3, minReadySeconds: 5, ordinals: {start: 1}, updateStrategy: {rollingUpdate: {partition: 1}}"),
                ofSpec("Job", "", ""),
                ofSpec(
                        "Job",
                        "",
                        "completions: 1, completionMode: NonIndexed, backoffLimit: 2, activeDeadlineSeconds: 600"),
                ofSpec("Job", "", "completions: 2"),
                ofSpec("Job", "completions: 4", "completions: 4, parallelism: 2"),
                ofSpec("Job", "completions: 2", "completions: 2, completionMode: Indexed"),
                ofSpec("Job", INDEXED.formatted(2, 2), INDEXED.formatted(3, 3)),
                ofSpec("Job", INDEXED.formatted(2, 2), INDEXED.formatted(3, 2)),
                ofSpec("Job", INDEXED.formatted(2, 2), INDEXED.formatted(2, 2) + ", backoffLimitPerIndex: 1"),
                ofSpec(
                        "Job",
                        INDEXED.formatted(2, 2),
                        INDEXED.formatted(2, 2) + ", successPolicy: {rules: [{succeededCount: 1}]}"),
                ofSpec("Job", FAILURE.formatted("Ignore"), FAILURE.formatted("Ignore")),
                ofSpec("Job", FAILURE.formatted("Ignore"), FAILURE.formatted("FailJob")),
                ofSpec("Job", "", "managedBy: example.com/queue"),
                ofPod("Job", "", "", "image: 'app:2'"),
                ofPod("Job", "", "", MAIN.formatted("args: [migrate]")),
                ofPod("Job", "", MAIN.formatted("args: [migrate]"), ""),
                ofPod(
                        "Job",
                        "",
                        MAIN.formatted("env: [{name: A, value: a}]"),
                        MAIN.formatted("env: [{name: A, value: b}]")),
                ofPod(
                        "Job",
                        "",
                        "",
                        "dnsPolicy: ClusterFirst, securityContext: {}, "
                                + MAIN.formatted("imagePullPolicy: IfNotPresent, resources: {}")),
                ofPod("Job", "", "requests: {cpu: 500m}", "requests: {cpu: 0.5}"),
                ofPod("Job", "", "requests: {cpu: 500m}", "requests: {cpu: 1}"),
                ofPod("Job", "", "", "initContainers: [{name: wait, image: 'app:1'}]"),
                ofPod("Job", "", "", "nodeSelector: {disk: ssd}"),
                ofPod(
                        "Job",
                        "suspend: true",
                        "",
                        "nodeSelector: {disk: ssd}, tolerations: [{key: spot, operator: Exists}]"),
                ofPod("Job", "suspend: true", "", "image: 'app:2'"),
                ofPod("CronJob", "", "", "image: 'app:2', requests: {cpu: 1}"),
                ofSpec("CronJob", "completions: 2", "completions: 3"),
                ofPod("Pod", "", "", "image: 'app:2'"),
                ofPod("Pod", "", "limits: {cpu: 500m}", "limits: {cpu: 0.5}"),
                ofPod("Pod", "", "", "nodeSelector: {disk: ssd}"),
                ofPod(
                        "Pod",
                        "",
                        "schedulingGates: [{name: g}]",
                        "schedulingGates: [{name: g}], nodeSelector: {disk: ssd}"),
                ofPod("Pod", "", "", "initContainers: [{name: wait, image: 'app:1'}]"),
                ofPod("Pod", "", "", "ports: [{containerPort: 80, hostPort: 80}]"),
                ofPod("Pod", "", "", "requests: {cpu: 100m}"),
                ofPod("Pod", "", "requests: {ephemeral-storage: 1Gi}", "requests: {ephemeral-storage: 2Gi}")));
        return updates;
    }

    @ParameterizedTest
    @ValueSource(strings = {"apply", "create"})
    void theApiServerAgrees(String verb, @TempDir Path folder) throws IOException {
        ControlPlane plane = ControlPlane.shared();
        String namespace = "updates-" + verb;
        List<Update> updates = updates();
        Path after = write(folder.resolve("after.json"), updates, Update::after, namespace);
        Path snapshot = folder.resolve("snapshot.json");
        plane.kubectl("create", "namespace", namespace).succeeded();
        plane.settle(Duration.ofMillis(500));
        plane.kubectl(
                        verb,
                        "--validate=false",
                        "-f",
                        write(folder.resolve("before.json"), updates, Update::before, namespace))
                .succeeded();
        plane.settle();
        Files.writeString(snapshot, schedlint("snapshot", "--kubeconfig", plane.kubeconfig()));

        Result answer = plane.kubectl("apply", "--dry-run=server", "--validate=false", "-o", "name", "-f", after);

        Set<String> accepted = answer.out()
                .lines()
                .map(line -> line.substring(line.indexOf('/') + 1))
                .collect(Collectors.toSet());
        assertThat(accepted).hasSizeBetween(20, updates.size() - 20);
        for (List<?> cluster : List.of(List.of("--kubeconfig", plane.kubeconfig()), List.of("--snapshot", snapshot))) {
            JsonNode judged = TestDocuments.parse(
                            schedlint("check", "-o", "json", "-f", after, cluster.get(0), cluster.get(1)))
                    .get("workloads");
            assertThat(judged).hasSameSizeAs(updates);
            assertThat(IntStream.range(0, updates.size())
                            .filter(index -> isRefused(judged.get(index)) == accepted.contains("case-" + index))
                            .mapToObj(index -> "accepted: %s; %s; %s"
                                    .formatted(
                                            accepted.contains("case-" + index),
                                            updates.get(index).after,
                                            judged.get(index).get("findings"))))
                    .as("disagreements with %s", cluster.get(0))
                    .isEmpty();
        }
    }

    @AfterEach
    void clear() {
        ControlPlane.shared().reset();
    }

    private static boolean isRefused(JsonNode workload) {
        return workload.get("verdict").asText().equals("never")
                && workload.get("findings").findValuesAsText("code").contains("immutable-field");
    }

    /** Each workload gets a name and labels of its own, so that none adopts another. */
    private static Path write(Path file, List<Update> updates, Function<Update, ObjectNode> version, String namespace)
            throws IOException {
        return Files.writeString(
                file,
                IntStream.range(0, updates.size())
                        .mapToObj(index -> version.apply(updates.get(index))
                                .toString()
                                .replace("web", "case-" + index)
                                .replace("shop", namespace))
                        .collect(Collectors.joining("\n")));
    }

    private static String schedlint(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        assertThat(status).as("%s", err).isLessThan(2);
        return out.toString();
    }
}
