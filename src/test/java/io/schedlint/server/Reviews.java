package io.schedlint.server;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.testing.TestDocuments;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds manifests, and the AdmissionReviews that the API server would send for them. */
public final class Reviews {
    /** A line of a pod spec that no node of {@link #CLUSTER} meets. */
    public static final String TYPO = "nodeSelector: {pool: genral}";

    /** Two general nodes of 4 cpu, a tainted GPU node, and a namespace for each mode. */
    public static final String CLUSTER = node("general-1", "general", "")
            + node("general-2", "general", "")
            + node("gpu-1", "gpu", "taints: [{key: dedicated, value: gpu, effect: NoSchedule}]")
            + Stream.of("off", "audit", "warn", "enforce", "strict")
                    .map(mode -> namespace("in-" + mode, mode))
                    .collect(Collectors.joining());

    /** Enough of Karpenter's definition to store a pool. */
    public static final String NODE_POOLS = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: nodepools.karpenter.sh}
            spec:
              group: karpenter.sh
              scope: Cluster
              names: {kind: NodePool, plural: nodepools}
              versions:
                - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
            """;

    private final ObjectNode review = JsonNodeFactory.instance.objectNode();
    private final ObjectNode request;

    private Reviews(String operation, ObjectNode object) {
        review.put("apiVersion", "admission.k8s.io/v1").put("kind", "AdmissionReview");
        request = review.putObject("request").put("uid", "the-uid").put("operation", operation);
        request.put("namespace", object.at("/metadata/namespace").asText());
        request.put("name", object.at("/metadata/name").asText());
        request.putObject("kind")
                .put("group", WatchedKinds.groupOf(object.path("apiVersion").asText()))
                .put("kind", object.path("kind").asText());
        request.set("object", object);
        by("alice");
    }

    public static Reviews create(String manifest) {
        return new Reviews("CREATE", TestDocuments.objects(manifest).get(0));
    }

    public static Reviews update(String old, String manifest) {
        Reviews review = new Reviews("UPDATE", TestDocuments.objects(manifest).get(0));
        review.request.set("oldObject", TestDocuments.objects(old).get(0));
        return review;
    }

    public static Reviews scale(String namespace, String deployment, int from, int to) {
        String scale = "{apiVersion: autoscaling/v1, kind: Scale, metadata: {name: %s, namespace: %s}, spec: {%s}}";
        IntFunction<String> at =
                count -> "---\n" + scale.formatted(deployment, namespace, count == 0 ? "" : "replicas: " + count);
        Reviews review = update(at.apply(from), at.apply(to));
        review.request
                .put("subResource", "scale")
                .putObject("resource")
                .put("group", "apps")
                .put("resource", "deployments");
        return review;
    }

    public Reviews by(String user, String... groups) {
        ArrayNode list = request.putObject("userInfo").put("username", user).putArray("groups");
        Arrays.stream(groups).forEach(list::add);
        return this;
    }

    /** Changes the part of the request at a JSON Pointer, which is made if it is missing. */
    public Reviews edit(String pointer, Consumer<ObjectNode> change) {
        change.accept(request.withObject(pointer));
        return this;
    }

    public String json() {
        return review.toString();
    }

    public byte[] bytes() {
        return json().getBytes(StandardCharsets.UTF_8);
    }

    public static String node(String name, String pool, String spec) {
        return """
                ---
                apiVersion: v1
                kind: Node
                metadata: {name: %s, labels: {kubernetes.io/hostname: %1$s, pool: %s}}
                spec: {%s}
                status: {allocatable: {cpu: "4", memory: 16Gi, pods: "110"}, conditions: [{type: Ready, status: "True"}]}
                """.formatted(name, pool, spec);
    }

    public static String namespace(String name, String mode) {
        return "---\n{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {schedlint.io/mode: \"%s\"}}}\n"
                .formatted(name, mode);
    }

    /** The Deployment {@code web}, whose pods ask for 1 cpu. */
    public static String deployment(String namespace, int replicas, String... podSpecLines) {
        return workload("Deployment", namespace, replicas, podSpecLines);
    }

    public static String workload(String kind, String namespace, int replicas, String... podSpecLines) {
        String rules = Arrays.stream(podSpecLines).map(line -> line + ", ").collect(Collectors.joining());
        String restart = kind.endsWith("Job") ? "restartPolicy: Never, " : "";
        String pod = "{" + rules + restart
                + "containers: [{name: app, image: \"app:1\", resources: {requests: {cpu: \"1\"}}}]}";
        String template = "template: {metadata: {labels: {app: web}}, spec: " + pod + "}";
        String selected = "selector: {matchLabels: {app: web}}, " + template;
        String spec = switch (kind) {
            case "Pod" -> pod;
            case "DaemonSet" -> "{" + selected + "}";
            case "Job" -> "{parallelism: " + replicas + ", " + template + "}";
            case "CronJob" -> "{schedule: \"0 0 29 2 *\", jobTemplate: {spec: {" + template + "}}}";
            default -> "{replicas: " + replicas + ", " + selected + "}";
        };
        String apiVersion = kind.equals("Pod") ? "v1" : kind.endsWith("Job") ? "batch/v1" : "apps/v1";
        return "---\napiVersion: %s\nkind: %s\nmetadata: {name: web, namespace: %s}\nspec: %s\n"
                .formatted(apiVersion, kind, namespace, spec);
    }

    /** The same manifest with another request. */
    public static String cpu(String amount, String manifest) {
        return manifest.replace("cpu: \"1\"", "cpu: \"" + amount + "\"");
    }

    public static String newImage(String manifest) {
        return manifest.replace("app:1", "app:2");
    }

    /** The same manifest with more under its {@code metadata}. */
    public static String with(String metadata, String manifest) {
        return manifest.replace("{name: web, ", "{name: web, " + metadata + ", ");
    }

    public static String oneOnEachNode() {
        return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
                + " [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}";
    }
}
