package io.schedlint.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.Advisor;
import io.schedlint.advice.release.Release;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.config.SettingsFile;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.settings.ClusterSettings;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * A small cluster in few words, and the judgement of a workload on it. Everything lives in the namespace shop.
 *
 * <p>A node is a name followed by labels ({@code pool=gpu}; {@code zone} is short for the zone's key), taints
 * ({@code dedicated=gpu:NoSchedule}), sizes ({@code cpu:8}) and {@code cordoned}. A pod spec is the inside of a YAML
 * flow map, in which {@code requests}, {@code limits}, {@code ports} and {@code image} go to a single container.
 */
public final class Scenario {
    public static final String ONE_PER_NODE = avoiding("app: web", "kubernetes.io/hostname");
    public static final String ONE_PER_ZONE = avoiding("app: web", "topology.kubernetes.io/zone");

    private final List<JsonNode> objects = new ArrayList<>();
    private final Set<Kind> unreadable = new TreeSet<>();
    private ClusterSettings settings = ClusterSettings.DEFAULTS;
    private Advisor.Options options = new Advisor.Options(Duration.ofMinutes(1), true, 3);

    /** @param nodes separated by semicolons; each has 4 cpus, 8Gi and 110 pod slots unless it says otherwise */
    public static Scenario nodes(String nodes) {
        Scenario scenario = new Scenario();
        Arrays.stream(nodes.split(";"))
                .filter(node -> !node.isBlank())
                .forEach(node -> scenario.objects.add(node(node)));
        return scenario;
    }

    public static String avoiding(String labels, String key) {
        return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: " + key
                + ", labelSelector: {matchLabels: {" + labels + "}}}]}}";
    }

    public static String joining(String labels, String key) {
        return avoiding(labels, key).replace("podAntiAffinity", "podAffinity");
    }

    public static String spread(String key, String more) {
        return "topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, topologyKey: " + key
                + ", labelSelector: {matchLabels: {app: web}}, " + more + "}]";
    }

    public static String requiring(String expressions) {
        return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: ["
                + expressions + "]}]}}}";
    }

    public static ObjectNode deployment(int replicas, String podSpec) {
        return workload("Deployment", "replicas: " + replicas, podSpec);
    }

    /** Named web, with pods labelled app=web. */
    public static ObjectNode workload(String kind, String spec, String podSpec) {
        String group = kind.endsWith("Job") ? "batch/v1" : kind.equals("Pod") ? "v1" : "apps/v1";
        ObjectNode workload = map("apiVersion: " + group + ", kind: " + kind
                + ", metadata: {name: web, namespace: shop, labels: {app: web}}");
        if (kind.equals("Pod")) {
            return workload.set("spec", podSpec(podSpec));
        }
        ObjectNode inner = map(spec);
        inner.set("template", map("metadata: {labels: {app: web}}").set("spec", podSpec(podSpec)));
        if (group.equals("apps/v1")) {
            inner.set("selector", map("matchLabels: {app: web}"));
        } else {
            inner.withObject("/template/spec").put("restartPolicy", "Never");
        }
        if (kind.equals("CronJob")) {
            return workload.set("spec", map("schedule: '@daily'").set("jobTemplate", map("").set("spec", inner)));
        }
        return workload.set("spec", inner);
    }

    public static ObjectNode map(String inside) {
        return (ObjectNode) TestDocuments.objects("{kind: Fragment, inside: {" + inside + "}}")
                .get(0)
                .get("inside");
    }

    /** Adds an object of any kind, as the inside of a flow map. */
    public Scenario with(String apiVersion, String kind, String name, String fields) {
        ObjectNode object = map(fields).put("apiVersion", apiVersion).put("kind", kind);
        object.withObject("/metadata").put("name", name).putIfAbsent("namespace", object.textNode("shop"));
        return with(object);
    }

    public Scenario with(JsonNode object) {
        objects.add(object);
        return this;
    }

    /** cluster-autoscaler's account of one group. */
    public static ObjectNode autoscalerStatus(String namespace, String group, int size, int maxSize) {
        ObjectNode status =
                map("apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status, namespace: "
                        + namespace + "}");
        status.putObject("data")
                .put(
                        "status",
                        "autoscalerStatus: Running\nnodeGroups:\n- name: %s\n  health: {cloudProviderTarget: %s, minSize: 0, maxSize: %s}\n"
                                .formatted(group, size, maxSize));
        return status;
    }

    public Scenario boundClaim(String name, String volume, String spec) {
        return with(
                "v1",
                "PersistentVolumeClaim",
                name,
                "metadata: {annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, status: {phase: Bound}, spec: {volumeName: "
                        + volume + ", " + spec + "}");
    }

    public Scenario quota(String spec) {
        return with("v1", "ResourceQuota", "budget", "spec: {" + spec + "}");
    }

    public Scenario limitRange(String name, String item) {
        return with("v1", "LimitRange", name, "spec: {limits: [{" + item + "}]}");
    }

    /** @param name may be NAMESPACE/NAME */
    public Scenario pod(String name, String node, String labels, String podSpec) {
        return with(runningPod(name, node, labels, podSpec(podSpec)));
    }

    /** Stores a Deployment, StatefulSet or DaemonSet with a ready pod on each of the nodes. */
    public Scenario running(ObjectNode workload, String... nodes) {
        return runningAs(workload, workload.at("/spec/template/spec"), nodes);
    }

    /** The same, with pods that something has altered. */
    public Scenario runningAs(ObjectNode workload, JsonNode podSpec, String... nodes) {
        String name = workload.at("/metadata/name").asText();
        String owner = "kind: " + workload.get("kind").asText() + ", name: " + name;
        with(workload);
        if (workload.get("kind").asText().equals("Deployment")) {
            ObjectNode set = workload.deepCopy().put("kind", "ReplicaSet");
            set.withObject("/metadata").put("name", name + "-1").setAll(ownedBy(owner));
            with(set);
            owner = "kind: ReplicaSet, name: " + name + "-1";
        }
        for (int index = 0; index < nodes.length; index++) {
            ObjectNode pod = runningPod(name + "-" + index, nodes[index], "app: " + name, podSpec.deepCopy());
            pod.withObject("/metadata").setAll(ownedBy(owner));
            with(pod);
        }
        return this;
    }

    public Scenario settings(String yaml) {
        settings = SettingsFile.parse(yaml, "settings.yaml").cluster();
        return this;
    }

    public Scenario unreadable(Kind kind) {
        unreadable.add(kind);
        return this;
    }

    public Scenario options(Advisor.Options other) {
        options = other;
        return this;
    }

    public List<JsonNode> objects() {
        return objects;
    }

    public ClusterView view() {
        ViewEditor editor = SnapshotReader.read(list(objects), settings).edit();
        unreadable.forEach(kind -> editor.readable(kind, false));
        return editor.build();
    }

    /** As an update, if the cluster has it. */
    public Judgement judge(JsonNode workload) {
        return judgeRelease(workload).get(0);
    }

    public List<Judgement> judgeRelease(JsonNode... manifests) {
        return release(manifests).parts();
    }

    public Release release(JsonNode... manifests) {
        ClusterView view = view();
        byte[] input = list(List.of(manifests)).getBytes(StandardCharsets.UTF_8);
        Bundle bundle = new Bundle(KindSet.under(settings), "shop");
        bundle.addStandardInput(new ByteArrayInputStream(input));
        bundle.checkAgainst(view.version());
        return Release.judge(view, bundle.objects(), bundle.hooks(), options);
    }

    /** The verdict, the count and the codes, such as "never 0/2 selector-key taint". */
    public String outcome(JsonNode workload) {
        return summary(judge(workload));
    }

    public static String summary(Judgement judgement) {
        StringJoiner summary = new StringJoiner(" ");
        summary.add(judgement.verdict().title()).add(judgement.placed() + "/" + judgement.wanted());
        judgement.findings().stream()
                .map(finding -> finding.code().title())
                .distinct()
                .forEach(summary::add);
        return summary.toString();
    }

    public static ObjectNode podSpec(String inside) {
        ObjectNode spec = map(inside);
        if (!spec.has("containers")) {
            ObjectNode container =
                    spec.putArray("containers").addObject().put("name", "main").put("image", "app:1");
            for (String field : List.of("requests", "limits", "ports", "image")) {
                if (spec.has(field)) {
                    (field.startsWith("re") || field.startsWith("li") ? container.withObject("/resources") : container)
                            .set(field, spec.remove(field));
                }
            }
        }
        return spec;
    }

    private static ObjectNode runningPod(String name, String node, String labels, ObjectNode spec) {
        String[] parts = (name.contains("/") ? name : "shop/" + name).split("/");
        return map("apiVersion: v1, kind: Pod, metadata: {namespace: " + parts[0] + ", name: " + parts[1]
                        + ", labels: {" + labels
                        + "}}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}")
                .set("spec", spec.put("nodeName", node));
    }

    private static ObjectNode ownedBy(String owner) {
        return map("ownerReferences: [{apiVersion: apps/v1, controller: true, " + owner + "}]");
    }

    private static ObjectNode node(String description) {
        String[] words = description.strip().split("\\s+");
        ObjectNode node = map(
                "apiVersion: v1, kind: Node, spec: {}, status: {allocatable: {cpu: '4', memory: 8Gi, pods: '110'}}");
        ObjectNode labels = node.withObject("/metadata")
                .put("name", words[0])
                .withObject("/labels")
                .put(Labels.HOSTNAME, words[0]);
        for (String word : List.of(words).subList(1, words.length)) {
            String[] parts = word.split("[=:]", -1);
            if (word.equals("cordoned")) {
                node.withObject("/spec").put("unschedulable", true);
            } else if (word.matches(".*:(Prefer)?No\\w+")) {
                node.withArray("/spec/taints")
                        .addObject()
                        .put("key", parts[0])
                        .put("value", parts.length > 2 ? parts[1] : "")
                        .put("effect", parts[parts.length - 1]);
            } else if (word.contains("=")) {
                labels.put(parts[0].equals("zone") ? Labels.ZONE : parts[0], parts[1]);
            } else {
                node.withObject("/status/allocatable").put(parts[0], parts[1]);
            }
        }
        return node;
    }

    private static String list(List<JsonNode> items) {
        return TestDocuments.json(Map.of("apiVersion", "v1", "kind", "List", "items", items));
    }
}
