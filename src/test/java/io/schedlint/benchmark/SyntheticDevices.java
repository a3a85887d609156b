package io.schedlint.benchmark;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Eight GPUs with their own serial numbers on each node of a {@link SyntheticCluster}. Claims hold half: all on the first nodes, none on the last. */
final class SyntheticDevices {
    static final int NODES = 1000;
    static final int PER_NODE = 8;
    private static final int TEAMS = 200;

    private SyntheticDevices() {}

    /** As JSON, one after the other. */
    static String objects() {
        Stream<String> deviceClass = Stream.of("""
                {"apiVersion":"resource.k8s.io/v1","kind":"DeviceClass","metadata":{"name":"gpu"},
                 "spec":{"selectors":[{"cel":{"expression":"device.driver == 'gpu.example.com'"}}]}}""");
        Stream<String> held = IntStream.range(0, NODES * PER_NODE)
                .filter(number -> number % PER_NODE < PER_NODE - (PER_NODE + 1) * (number / PER_NODE) / NODES)
                .mapToObj(SyntheticDevices::held);
        return Stream.of(
                        deviceClass,
                        IntStream.range(0, NODES).mapToObj(SyntheticDevices::slice),
                        IntStream.range(0, TEAMS).mapToObj(SyntheticDevices::template),
                        held)
                .flatMap(objects -> objects)
                .collect(Collectors.joining("\n"));
    }

    /** The same pod, with a claim from its team's template. */
    static String claiming(String manifest) {
        return manifest.replace(
                "\"containers\"",
                "\"resourceClaims\":[{\"name\":\"gpu\",\"resourceClaimTemplateName\":\"gpus\"}],\"containers\"");
    }

    private static String slice(int node) {
        String devices = IntStream.range(0, PER_NODE)
                .mapToObj(index ->
                        """
                {"name":"gpu-%d","capacity":{"memory":{"value":"%dGi"}},
                 "attributes":{"model":{"string":"model-%d"},"numa":{"int":%d},"uuid":{"string":"%s"}}}""".formatted(index, 40 << node % 3, node % 3, index / 4, SyntheticCluster.serial(node, index)))
                .collect(Collectors.joining(","));
        return """
                {"apiVersion":"resource.k8s.io/v1","kind":"ResourceSlice","metadata":{"name":"node-%d"},"spec":{"driver":"gpu.example.com",
                 "nodeName":"node-%<d","pool":{"name":"node-%<d","generation":1,"resourceSliceCount":1},"devices":[%s]}}""".formatted(node, devices);
    }

    private static String template(int team) {
        String expression = team % 2 == 0
                ? "device.attributes['gpu.example.com'].model == 'model-" + team % 3 + "'"
                : "device.capacity['gpu.example.com'].memory.isGreaterThan(quantity('" + team / 2 + "Gi'))";
        return """
                {"apiVersion":"resource.k8s.io/v1","kind":"ResourceClaimTemplate","metadata":{"name":"gpus","namespace":"%s"},"spec":{"spec":{"devices":{
                 "requests":[{"name":"gpu","exactly":{"deviceClassName":"gpu","count":%d,"selectors":[{"cel":{"expression":"%s"}}]}}],"constraints":[%s]}}}}""".formatted(
                        SyntheticCluster.team(team),
                        1 + team % 4,
                        expression,
                        team % 5 == 0 ? "{\"matchAttribute\":\"gpu.example.com/numa\"}" : "");
    }

    private static String held(int number) {
        return """
                {"apiVersion":"resource.k8s.io/v1","kind":"ResourceClaim","metadata":{"name":"held-%d","namespace":"%s"},
                 "status":{"allocation":{"devices":{"results":[{"driver":"gpu.example.com","pool":"node-%d","device":"gpu-%d"}]}}}}""".formatted(number, SyntheticCluster.team(number), number / PER_NODE, number % PER_NODE);
    }
}
