package io.schedlint.kube.read;

import io.schedlint.kube.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.MachineGroup;
import io.schedlint.model.node.MutatingWebhooks;
import io.schedlint.model.node.Taint;
import io.schedlint.model.settings.ClusterSettings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the objects that tell which nodes may yet be added. */
final class Provisioners {
    private static final String SIZE = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-";
    private static final String CAPACITY = "capacity.cluster-autoscaler.kubernetes.io/";

    private static final String GROWTH = "which nodes an autoscaler may add";

    private Provisioners() {}

    private static final WatchedKind NODE_POOL = WatchedKind.global(Kind.NODE_POOL, "nodepools")
            .custom("v1", "v1beta1")
            .keeps("""
                    metadata{deletionTimestamp} status{resources nodes conditions{?Ready type status}}
                    spec{limits replicas template{metadata{labels} spec{requirements taints startupTaints nodeClassRef}}}""")
            .unknownWithout(GROWTH)
            .readBy((key, object, interner) -> karpenterPool(key, object));

    private static KarpenterPool karpenterPool(ObjectKey key, Field pool) {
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
                        .word(WatchedKinds.groupOf(nodeClass.get("apiVersion").text())),
                nodeClass.get("kind").word(),
                nodeClass.get("name").word(),
                pool.get("spec").get("limits").resources(),
                nodes == null ? provisioned : provisioned.with("nodes", Quantity.of(nodes)),
                pool.get("spec").get("replicas").count(),
                !ready.isPresent() || Metadata.isTrue(ready),
                Metadata.isDeleting(pool));
    }

    private static WatchedKind machines(Kind kind, String plural) {
        String capacity =
                "@cpu @memory @ephemeral-disk @maxPods @gpu-type @gpu-count @labels @taints".replace("@", CAPACITY);
        return WatchedKind.namespaced(kind, plural)
                .custom("v1beta2", "v1beta1")
                .keeps("metadata{ownerReferences{kind} annotations{" + SIZE + "min-size " + SIZE + "max-size "
                        + capacity + "}} spec{replicas template{metadata{labels} spec{taints}}}")
                .unknownWithout(GROWTH)
                .readBy((key, object, interner) -> machineGroup(key, object));
    }

    /** Null if it is not autoscaled, or is a MachineSet that repeats its MachineDeployment. */
    private static @Nullable MachineGroup machineGroup(ObjectKey key, Field group) {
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
            String domain = "." + WatchedKinds.groupOf(key);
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

    private static final WatchedKind AUTOSCALER_STATUS = WatchedKind.namespaced(Kind.CONFIG_MAP, "configmaps")
            .only(ClusterSettings::autoscalerStatus)
            .saving(
                    AutoscalerStatus.class,
                    (status, saved) -> saved.putObject("data").put("status", AutoscalerStatuses.rewrite(status)))
            .keeps("data{status}")
            .unknownWithout(GROWTH)
            .readBy((key, map, interner) ->
                    AutoscalerStatuses.read(key, map.get("data").get("status").text()));

    private static final WatchedKind WEBHOOKS = WatchedKind.global(
                    Kind.MUTATING_WEBHOOK_CONFIGURATION, "mutatingwebhookconfigurations")
            .keeps("webhooks{name}")
            .unknownWithout("whether GKE Autopilot or Fargate makes nodes on demand")
            .readBy((key, object, interner) -> new MutatingWebhooks(
                    key.name(),
                    object.get("webhooks").list(hook -> hook.get("name").text())));

    static final List<WatchedKind> KINDS = List.of(
            NODE_POOL,
            machines(Kind.MACHINE_DEPLOYMENT, "machinedeployments"),
            machines(Kind.MACHINE_SET, "machinesets"),
            machines(Kind.MACHINE_POOL, "machinepools"),
            AUTOSCALER_STATUS,
            WEBHOOKS);
}
