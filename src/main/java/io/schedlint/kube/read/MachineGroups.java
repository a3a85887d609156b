package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.node.MachineGroup;
import io.schedlint.model.node.MachineTemplate;
import io.schedlint.model.node.Taint;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the groups of machines of Cluster API and OpenShift, and their templates. */
public final class MachineGroups {
    private static final String CAPACITY = "capacity.cluster-autoscaler.kubernetes.io/";
    private static final String OPENSHIFT = "machine.openshift.io/";
    private static final String SIZE = "/cluster-api-autoscaler-node-group-";

    public static final List<WatchedKind> KINDS = Stream.concat(
                    MachineGroup.KINDS.stream().map(MachineGroups::groups),
                    MachineTemplate.KINDS.stream().map(MachineGroups::templates))
            .toList();

    private MachineGroups() {}

    private static WatchedKind.Builder custom(Kind kind) {
        return WatchedKind.namespaced(kind, kind.title().toLowerCase(Locale.ROOT) + "s")
                .custom("v1beta2", "v1beta1")
                .unknownWithout(Provisioners.GROWTH);
    }

    private static WatchedKind templates(Kind kind) {
        return custom(kind)
                .keeps("status{capacity}")
                .readBy((key, template, interner) ->
                        new MachineTemplate(key, template.at("/status/capacity").resources()));
    }

    private static WatchedKind groups(Kind kind) {
        String annotations = "@min-size @max-size ".replace("@", kind.group() + SIZE)
                + "@cpu @memory @ephemeral-disk @maxPods @gpu-type @gpu-count @labels @taints ".replace("@", CAPACITY)
                + "@vCPU @memoryMb @GPU @maxPods".replace("@", OPENSHIFT);
        return custom(kind)
                .keeps(
                        "metadata{ownerReferences{kind} annotations{" + annotations
                                + "}} spec{replicas template{metadata{labels} spec{taints metadata{labels} infrastructureRef{kind name}}}}")
                .readBy((key, object, interner) -> group(key, object));
    }

    /** Null if the group is not autoscaled, or is a MachineSet that a MachineDeployment owns. */
    private static @Nullable MachineGroup group(ObjectKey key, Field group) {
        Quantity maxSize = amount(group, key.kind().group() + SIZE + "max-size");
        if (maxSize == null
                || amount(group, key.kind().group() + SIZE + "min-size") == null
                || group.at("/metadata/ownerReferences").elements().stream()
                        .anyMatch(owner -> owner.get("kind").text().equals(Kind.MACHINE_DEPLOYMENT.title()))) {
            return null;
        }
        int maxNodes = (int) Math.min(Integer.MAX_VALUE, maxSize.units());
        Field template = group.at("/spec/template/spec/infrastructureRef");
        return new MachineGroup(
                key,
                new DeclaredPool(key.name(), maxNodes, labels(group), taints(group), size(group)),
                group.at("/spec/replicas").count(0),
                template.isPresent()
                        ? new ObjectKey(
                                new Kind(
                                        MachineTemplate.GROUP,
                                        template.get("kind").word()),
                                key.namespace(),
                                template.get("name").text())
                        : null);
    }

    private static Resources size(Field group) {
        Map<String, Quantity> size = new HashMap<>();
        BiConsumer<String, String> read = (resource, annotation) ->
                Optional.ofNullable(amount(group, annotation)).ifPresent(amount -> size.put(resource, amount));
        Map.of(
                        Resources.CPU,
                        "vCPU",
                        Resources.MEMORY,
                        "memoryMb",
                        Resources.NVIDIA_GPU,
                        "GPU",
                        Resources.PODS,
                        "maxPods")
                .forEach((resource, name) -> read.accept(resource, OPENSHIFT + name));
        size.computeIfPresent(
                Resources.MEMORY,
                (unused, mebibytes) -> new Quantity(mebibytes.times(1 << 20).millis(), true));
        Map.of(
                        Resources.CPU,
                        "cpu",
                        Resources.MEMORY,
                        "memory",
                        Resources.EPHEMERAL_STORAGE,
                        "ephemeral-disk",
                        Resources.PODS,
                        "maxPods")
                .forEach((resource, name) -> read.accept(resource, CAPACITY + name));
        read.accept(
                Metadata.annotation(group, CAPACITY + "gpu-type").word(Resources.NVIDIA_GPU), CAPACITY + "gpu-count");
        return Resources.of(size);
    }

    private static Map<String, String> labels(Field group) {
        // OpenShift has a field for the node's labels.
        Map<String, String> labels = new HashMap<>(Metadata.labels(group.at("/spec/template/spec")));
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

    private static List<Taint> taints(Field group) {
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

    /** Null if absent or unreadable: nothing validates annotations. */
    private static @Nullable Quantity amount(Field group, String annotation) {
        try {
            return Quantity.parse(Metadata.annotation(group, annotation).text());
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
