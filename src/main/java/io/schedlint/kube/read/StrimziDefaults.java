package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.OperatorPodSet.Rule;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What Strimzi does with a Kafka and its KafkaNodePools. */
final class StrimziDefaults {
    private static final String CLUSTER = "strimzi.io/cluster";
    private static final String NODE_POOLS = "strimzi.io/node-pools";
    private static final Kind KAFKA = new Kind("kafka.strimzi.io", "Kafka");

    /** The fields of {@code template.pod} that have the same name in a pod's spec. */
    private static final List<String> OF_POD =
            List.of("affinity", "tolerations", "topologySpreadConstraints", "priorityClassName", "schedulerName");

    private static final String VOLUME = "type size class selector volumeAttributesClass";
    private static final String COMPONENT = "{replicas resources storage{" + VOLUME + " volumes{+{" + VOLUME
            + "}}} template{pod{metadata{labels} volumes" + PodSetBuilder.VOLUME + " " + String.join(" ", OF_POD)
            + "}}} ";
    static final String POOL_FIELDS = "metadata{labels} spec{roles} spec" + COMPONENT;
    static final String KAFKA_FIELDS = "metadata{annotations{" + NODE_POOLS + "}} spec{kafka{rack{type topologyKey}} "
            + "entityOperator{topicOperator{resources} userOperator{resources}} "
            + String.join(COMPONENT, "kafka", "zookeeper", "entityOperator", "cruiseControl", "kafkaExporter", "}");

    private StrimziDefaults() {}

    /** The first pod set is the one whose template the node pools inherit. With node pools it has no pods itself. */
    static void kafka(Projection kafka) {
        Field spec = kafka.resource.get("spec");
        PodSetBuilder brokers = kafka.sets.get(0);
        complete(brokers, spec.get("kafka"), kafka.key.name(), "kafka");
        // Without ZooKeeper there are always node pools, and replicas that were left in the Kafka are ignored.
        if (!spec.get("zookeeper").isPresent()
                || Metadata.annotation(kafka.resource, NODE_POOLS).text().equals("enabled")) {
            brokers.replicas = 0;
        }
        Field rack = spec.at("/kafka/rack");
        brokers.rackKey = rack.get("type").text().equals("environment-variable")
                ? ""
                : rack.get("topologyKey").text();
        if (!Objects.equals(brokers.replicas, 0)) {
            brokers.identifyBy("strimzi.io/name", kafka.key.name() + "-kafka");
            brokers.rules.add(Rule.NEEDS_RACK);
        }
        addComponent(kafka, spec.get("zookeeper"), "zookeeper");
        addComponent(kafka, spec.get("cruiseControl"), "cruise-control");
        addComponent(kafka, spec.get("kafkaExporter"), "kafka-exporter");
        Field topics = spec.at("/entityOperator/topicOperator");
        Field users = spec.at("/entityOperator/userOperator");
        if (topics.isPresent() || users.isPresent()) {
            PodSetBuilder pod = addPod(kafka, spec.get("entityOperator"), "entity-operator");
            if (topics.isPresent()) {
                pod.take(pod.container("topic-operator") + "/resources", topics.pointer() + "/resources");
            }
            if (users.isPresent()) {
                pod.take(pod.container("user-operator") + "/resources", users.pointer() + "/resources");
            }
        }
    }

    static void pool(Projection pool) {
        PodSetBuilder pod = pool.sets.get(0);
        Field spec = pool.resource.get("spec");
        Map<String, String> labels = pool.resource.at("/metadata/labels").textMap();
        String cluster = labels.getOrDefault(CLUSTER, "");
        complete(pod, spec, cluster, "kafka");
        labels.forEach((key, value) -> {
            if (!key.startsWith("app.kubernetes.io/") && !key.startsWith("kustomize.toolkit.fluxcd.io")) {
                pod.label(key, value);
            }
        });
        pod.templateSource = new ObjectKey(KAFKA, pool.key.namespace(), cluster);
        List<String> roles = spec.get("roles").words();
        pod.label("strimzi.io/broker-role", String.valueOf(roles.contains("broker")));
        pod.label("strimzi.io/controller-role", String.valueOf(roles.contains("controller")));
        if (roles.contains("broker")) {
            pod.rules.add(Rule.NEEDS_RACK);
        }
        if (!spec.get("resources").isPresent()) {
            pod.rules.add(Rule.INHERITS_RESOURCES);
        }
        if (!spec.at("/template/pod").isPresent()) {
            pod.rules.add(Rule.INHERITS_SCHEDULING);
            // A fix must not write template.pod, since that would replace all of the Kafka's.
            pod.homes.values().removeIf(home -> home.startsWith("/spec/template/pod"));
        }
    }

    private static void addComponent(Projection kafka, Field component, String name) {
        if (component.isPresent()) {
            PodSetBuilder pod = addPod(kafka, component, name);
            pod.take(pod.container(name) + "/resources", component.pointer() + "/resources");
        }
    }

    private static PodSetBuilder addPod(Projection kafka, Field component, String name) {
        PodSetBuilder pod = kafka.add(name, null);
        pod.replicas = component.get("replicas").count(1);
        pod.identifyBy("strimzi.io/name", kafka.key.name() + "-" + name);
        complete(pod, component, kafka.key.name(), name);
        return pod;
    }

    private static void complete(PodSetBuilder pod, Field component, String cluster, String name) {
        Field template = component.at("/template/pod");
        pod.scope = component.pointer();
        pod.take("/metadata/labels", template.pointer() + "/metadata/labels");
        OF_POD.forEach(field -> pod.take("/spec/" + field, template.pointer() + "/" + field));
        pod.volumes(template.get("volumes"));
        pod.map("/metadata/labels")
                .put(CLUSTER, cluster)
                .put("strimzi.io/kind", "Kafka")
                .put("strimzi.io/name", cluster + "-" + name)
                .put("strimzi.io/component-type", name)
                .put("app.kubernetes.io/instance", cluster)
                .put("app.kubernetes.io/name", name);
        Field storage = component.get("storage");
        for (Field volume : storage.get("type").text().equals("jbod")
                ? storage.get("volumes").elements()
                : List.of(storage)) {
            if (volume.get("type").text().equals("persistent-claim")) {
                String claim = pod.claim("data-" + volume.index(), volume, "class");
                pod.copy(claim + "/volumeAttributesClassName", volume.pointer() + "/volumeAttributesClass");
                if (!volume.get("selector").keys().isEmpty()) {
                    pod.copy(claim + "/selector/matchLabels", volume.pointer() + "/selector");
                }
            }
        }
    }
}
