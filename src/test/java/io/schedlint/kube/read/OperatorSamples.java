package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.testing.Io;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Path;
import java.util.List;

/** A sound resource of each built-in custom kind, and a small cluster that runs it. */
final class OperatorSamples {
    static final List<ObjectNode> ALL =
            TestDocuments.objects(Io.read(Path.of("src/test/resources/snapshot/operators.yaml")));

    private OperatorSamples() {}

    static ObjectNode sample(String kind) {
        return ALL.stream()
                .filter(sample -> sample.get("kind").asText().equals(kind))
                .findFirst()
                .orElseThrow()
                .deepCopy();
    }

    /** @param spec fields that replace those of the sample's spec */
    static ObjectNode sample(String kind, String spec) {
        return sample(kind, "/spec", spec);
    }

    /** @param fields replace those of the map at the pointer, which is made if the sample lacks it */
    static ObjectNode sample(String kind, String pointer, String fields) {
        ObjectNode sample = sample(kind);
        sample.withObject(pointer).setAll(Scenario.map(fields));
        return sample;
    }

    static Scenario cluster(String nodes) {
        return Scenario.nodes(nodes)
                .with(
                        "storage.k8s.io/v1",
                        "StorageClass",
                        "standard",
                        "metadata: {annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}, provisioner: rancher.io/local-path, volumeBindingMode: WaitForFirstConsumer");
    }

    static Scenario cluster() {
        return cluster("a disk=ssd; b disk=ssd");
    }

    static ObjectNode pod(String name, String node, String owner, String labels, String podSpec) {
        ObjectNode pod = Scenario.map(
                "apiVersion: v1, kind: Pod, metadata: {name: %s, namespace: shop, labels: {%s}, ownerReferences: [{controller: true, %s}]}"
                        .formatted(name, labels, owner));
        return pod.set("spec", Scenario.podSpec(podSpec).put("nodeName", node));
    }
}
