package io.schedlint.testing;

import static io.schedlint.testing.Scenario.map;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The objects of dynamic resource allocation in few words, for one driver and its class {@code gpu}. */
public final class Gpus {
    public static final String CLAIMS = "resourceClaims: [{name: gpu, resourceClaimTemplateName: wanted}]";
    public static final String SHARES = "resourceClaims: [{name: gpu, resourceClaimName: shared}]";
    /** In an expression, {@code @} stands for this. */
    public static final String ATTRIBUTES = "device.attributes['gpu.example.com']";

    private Gpus() {}

    /**
     * As {@link Scenario#nodes}, where a word such as {@code 4*t4} gives the node devices of a model. Each two are on one
     * NUMA node, and only an h100 has the attribute mig.
     */
    public static Scenario cluster(String nodes) {
        Scenario scenario = Scenario.nodes(nodes.replaceAll(" \\d+\\*\\w+", ""))
                .with(object(
                        "DeviceClass",
                        "gpu",
                        "metadata: {creationTimestamp: '2020-01-01T00:00:00Z'}, spec: {extendedResourceName: example.com/gpu, "
                                + selectors("device.driver == 'gpu.example.com'") + "}"));
        for (String node : nodes.split(";")) {
            String name = node.strip().split(" ")[0];
            Pattern.compile("(\\d+)\\*(\\w+)")
                    .matcher(node)
                    .results()
                    .forEach(found -> scenario.with(slice(
                            name + "-" + found.group(2),
                            "nodeName: " + name,
                            Integer.parseInt(found.group(1)),
                            found.group(2),
                            "")));
        }
        return scenario;
    }

    /** A pool of its own. */
    public static ObjectNode slice(String name, String reach, int count, String model, String deviceFields) {
        String devices = IntStream.range(0, count)
                .mapToObj(index ->
                        "{name: gpu-%s, capacity: {memory: {value: %s}}, attributes: {model: {string: %s}, numa: {int: %s}, uuid: {string: %s-%1$s}, driverVersion: {version: 550.54.15}%s}, %s}"
                                .formatted(
                                        index,
                                        model.equals("h100") ? "80Gi" : "16Gi",
                                        model,
                                        index / 2,
                                        name,
                                        model.equals("h100") ? ", mig: {bool: true}" : "",
                                        deviceFields))
                .collect(Collectors.joining(", "));
        return object(
                "ResourceSlice",
                name,
                "spec: {driver: gpu.example.com, %s, pool: {name: %s, generation: 1, resourceSliceCount: 1}, devices: [%s]}"
                        .formatted(reach, name, devices));
    }

    public static String selectors(String expression) {
        return "selectors: [{cel: {expression: \"" + expression.replace("@", ATTRIBUTES) + "\"}}]";
    }

    /** The inside of {@code spec.devices}, with one request of the class. */
    public static String exactly(String fields) {
        return "requests: [{name: gpu, exactly: {deviceClassName: gpu, " + fields + "}}]";
    }

    /** The one that {@link #CLAIMS} names. */
    public static ObjectNode template(String devices) {
        return object("ResourceClaimTemplate", "wanted", "spec: {spec: {devices: {" + devices + "}}}");
    }

    /** The one that {@link #SHARES} names, not allocated. */
    public static ObjectNode shared(String devices) {
        return object("ResourceClaim", "shared", "spec: {devices: {" + devices + "}}");
    }

    /** A claim that holds one device of a node's pool for a pod. Any but {@code shared} is the pod's own. */
    public static ObjectNode held(String name, String pod, String pool, int device) {
        String owner = name.equals("shared")
                ? ""
                : "metadata: {ownerReferences: [{apiVersion: v1, kind: Pod, name: " + pod + ", controller: true}]}, ";
        return object(
                "ResourceClaim",
                name,
                owner
                        + """
                spec: {devices: {%s}}, status: {reservedFor: [%s], allocation: {devices: {results: [{driver: gpu.example.com, pool: %s, device: gpu-%s}]},
                nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [%s]}]}]}}}""".formatted(
                                        exactly(""),
                                        pod.isEmpty() ? "" : "{resource: pods, name: " + pod + "}",
                                        pool,
                                        device,
                                        pool.substring(0, pool.lastIndexOf('-'))));
    }

    public static ObjectNode object(String kind, String name, String fields) {
        ObjectNode object = map("apiVersion: resource.k8s.io/v1, kind: " + kind + ", " + fields);
        object.withObject("/metadata").put("name", name);
        if (kind.startsWith("ResourceClaim")) {
            object.withObject("/metadata").put("namespace", "shop");
        }
        return object;
    }
}
