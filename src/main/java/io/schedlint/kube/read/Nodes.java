package io.schedlint.kube.read;

import io.schedlint.kube.ApiResource;
import io.schedlint.kube.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.MachineGroup;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads nodes, and the pools that may add some. */
final class Nodes {
    private static final String SIZE = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-";
    private static final String CAPACITY = "capacity.cluster-autoscaler.kubernetes.io/";

    private Nodes() {}

    static Node node(ObjectKey key, Field node, Interner interner) {
        Field spec = node.get("spec");
        Field status = node.get("status");
        String providerId = spec.get("providerID").text();
        return new Node(
                key.name().intern(),
                Metadata.labels(node),
                interner.share(spec.get("taints").list(Selectors::taint)),
                spec.get("unschedulable").flag(),
                interner.share(
                        status.get("allocatable").or(status.get("capacity")).resources()),
                providerId.substring(0, Math.max(0, providerId.indexOf("://"))).intern(),
                status.get("nodeInfo").get("kubeletVersion").word(),
                Metadata.created(node));
    }

    static KarpenterPool karpenterPool(ObjectKey key, Field pool) {
        Field template = pool.get("spec").get("template");
        Field spec = template.get("spec");
        Field nodeClass = spec.get("nodeClassRef");
        Resources provisioned = pool.get("status").get("resources").resources();
        Integer nodes = pool.get("status").get("nodes").count();
        Field ready = Metadata.condition(pool, "Ready");
        return new KarpenterPool(
                key.name(),
                Metadata.labels(template),
                Selectors.requirements(spec.get("requirements")),
                spec.get("taints").list(Selectors::taint),
                spec.get("startupTaints").list(Selectors::taint),
                nodeClass
                        .get("group")
                        .word(ApiResource.groupOf(nodeClass.get("apiVersion").text())),
                nodeClass.get("kind").word(),
                nodeClass.get("name").word(),
                pool.get("spec").get("limits").resources(),
                nodes == null ? provisioned : provisioned.with("nodes", Quantity.of(nodes)),
                pool.get("spec").get("replicas").count(),
                !ready.isPresent() || Metadata.isTrue(ready),
                Metadata.isDeleting(pool));
    }

    /** Null if it is not autoscaled, or is a MachineSet that repeats its MachineDeployment. */
    static @Nullable MachineGroup machineGroup(ObjectKey key, Field group) {
        Quantity maxSize = amount(group, SIZE + "max-size");
        if (maxSize == null || amount(group, SIZE + "min-size") == null) {
            return null;
        }
        for (Field owner : group.get("metadata").get("ownerReferences").elements()) {
            if (owner.get("kind").text().equals(Kind.MACHINE_DEPLOYMENT.title())) {
                return null;
            }
        }
        int maxNodes = (int) Math.min(Integer.MAX_VALUE, maxSize.units());
        DeclaredPool pool =
                new DeclaredPool(key.name(), maxNodes, machineLabels(group), machineTaints(group), machineSize(group));
        return new MachineGroup(key, pool, group.get("spec").get("replicas").count(0));
    }

    private static Map<String, String> machineLabels(Field group) {
        Map<String, String> labels = new HashMap<>();
        // Cluster API copies only these domains from a machine to its node.
        Metadata.labels(group.get("spec").get("template")).forEach((key, value) -> {
            String domain = "." + ApiResource.groupOf(key);
            if (domain.equals(".node-role.kubernetes.io")
                    || domain.endsWith(".node-restriction.kubernetes.io")
                    || domain.endsWith(".node.cluster.x-k8s.io")) {
                labels.put(key, value);
            }
        });
        labels.putAll(
                Metadata.pairs(Metadata.annotation(group, CAPACITY + "labels").text()));
        return Map.copyOf(labels);
    }

    private static List<Taint> machineTaints(Field group) {
        Map<String, Taint> taints = new LinkedHashMap<>();
        for (Taint taint :
                group.get("spec").get("template").get("spec").get("taints").list(Selectors::taint)) {
            taints.put(taint.key() + ":" + taint.effect(), taint);
        }
        for (String entry :
                Metadata.annotation(group, CAPACITY + "taints").text().split(",")) {
            String[] parts = entry.strip().split(":");
            if (parts.length == 2) {
                String[] pair = parts[0].split("=", 2);
                taints.put(pair[0] + ":" + parts[1], new Taint(pair[0], pair.length == 2 ? pair[1] : "", parts[1]));
            }
        }
        return List.copyOf(taints.values());
    }

    private static Resources machineSize(Field group) {
        Quantity cpu = amount(group, CAPACITY + "cpu");
        Quantity memory = amount(group, CAPACITY + "memory");
        if (cpu == null || memory == null) {
            return Resources.NONE;
        }
        Quantity pods = Objects.requireNonNullElse(amount(group, CAPACITY + "maxPods"), Quantity.of(110));
        Resources size = Resources.of(Map.of(Resources.CPU, cpu, Resources.MEMORY, memory, Resources.PODS, pods));
        Quantity disk = amount(group, CAPACITY + "ephemeral-disk");
        if (disk != null) {
            size = size.with(Resources.EPHEMERAL_STORAGE, disk);
        }
        Quantity gpus = amount(group, CAPACITY + "gpu-count");
        String gpuType = Metadata.annotation(group, CAPACITY + "gpu-type").text();
        return gpus == null || gpuType.isEmpty() ? size : size.with(gpuType, gpus);
    }

    /** Null if absent or unreadable: nothing validates annotations. */
    private static @Nullable Quantity amount(Field group, String annotation) {
        try {
            return Quantity.parse(Metadata.annotation(group, annotation).text());
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
