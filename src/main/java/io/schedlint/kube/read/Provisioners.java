package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.node.ComputeClass;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.MutatingWebhooks;
import io.schedlint.model.node.NodeClaim;
import io.schedlint.model.node.NodeClass;
import io.schedlint.model.node.NodeOverlay;
import io.schedlint.model.settings.ClusterSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the objects that say which nodes an autoscaler may add. */
public final class Provisioners {

    static final String GROWTH = "which nodes an autoscaler may add";

    private Provisioners() {}

    private static final WatchedKind NODE_POOL = WatchedKind.global(Kind.NODE_POOL, "nodepools")
            .custom("v1", "v1beta1")
            .keeps("""
                    metadata{deletionTimestamp} status{resources nodes conditions{?Ready ?NodeClassReady type status}}
                    spec{limits replicas weight template{metadata{labels} spec{requirements taints startupTaints nodeClassRef}}}""")
            .unknownWithout(GROWTH)
            .readBy((key, object, interner) -> karpenterPool(key, object));

    private static KarpenterPool karpenterPool(ObjectKey key, Field pool) {
        Field template = pool.get("spec").get("template");
        Field spec = template.get("spec");
        Field nodeClass = spec.get("nodeClassRef");
        Resources provisioned = pool.get("status").get("resources").resources();
        Integer nodes = pool.get("status").get("nodes").count();
        Map<String, Integer> minValues = new TreeMap<>();
        for (Field requirement : spec.get("requirements").elements()) {
            Integer least = requirement.get("minValues").count();
            if (least != null) {
                minValues.merge(Labels.stable(requirement.get("key").word()), least, Math::max);
            }
        }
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
                nodes == null ? provisioned : provisioned.with(KarpenterPool.NODES, Quantity.of(nodes)),
                pool.get("spec").get("replicas").count(),
                pool.get("spec").get("weight").count(0),
                minValues,
                isTrueOrAbsent(Metadata.condition(pool, "Ready")),
                isTrueOrAbsent(Metadata.condition(pool, "NodeClassReady")),
                Metadata.isDeleting(pool));
    }

    /** A NodePool that is about to be applied has no status yet. */
    private static boolean isTrueOrAbsent(Field condition) {
        return !condition.isPresent() || Metadata.isTrue(condition);
    }

    private static final WatchedKind NODE_CLAIM = WatchedKind.global(NodeClaim.KIND, "nodeclaims")
            .custom("v1", "v1beta1")
            .keeps("metadata{labels} status{capacity allocatable nodeName}")
            .unknownWithout("which machines Karpenter is launching")
            .readBy(Provisioners::nodeClaim);

    /** Null until a machine has been launched for it. */
    private static @Nullable NodeClaim nodeClaim(ObjectKey key, Field claim, Interner interner) {
        Map<String, String> labels = new HashMap<>(Metadata.labels(claim));
        labels.remove(Labels.HOSTNAME);
        Resources allocatable = claim.at("/status/allocatable").resources();
        return allocatable.isEmpty()
                ? null
                : new NodeClaim(
                        key,
                        interner.share(Map.copyOf(labels)),
                        interner.share(claim.at("/status/capacity").resources()),
                        interner.share(allocatable),
                        !claim.at("/status/nodeName").text().isEmpty());
    }

    private static final WatchedKind OVERLAY = WatchedKind.global(Kind.NODE_OVERLAY, "nodeoverlays")
            .custom("v1", "v1beta1", "v1alpha1")
            .keeps("spec{requirements capacity}")
            .unknownWithout(GROWTH)
            .readBy((key, overlay, interner) -> new NodeOverlay(
                    key,
                    Selectors.requirements(overlay.at("/spec/requirements")),
                    overlay.at("/spec/capacity").resources()));

    private static final WatchedKind NODE_CLASS = WatchedKind.global(Kind.EC2_NODE_CLASS, "ec2nodeclasses")
            .custom("v1")
            .keeps("""
                    metadata{generation} status{subnets{zone} conditions{?SubnetsReady type observedGeneration}}
                    spec{kubelet{maxPods podsPerCore kubeReserved systemReserved} blockDeviceMappings{rootVolume ebs{volumeSize}}}""")
            .unknownWithout(GROWTH)
            .readBy((key, object, interner) -> nodeClass(key, object));

    private static NodeClass nodeClass(ObjectKey key, Field object) {
        int generation = object.at("/metadata/generation").count(0);
        boolean isCurrent = Metadata.condition(object, "SubnetsReady")
                        .get("observedGeneration")
                        .count(generation)
                >= generation;
        Field kubelet = object.at("/spec/kubelet");
        return new NodeClass(
                key,
                isCurrent
                        ? object.at("/status/subnets")
                                .list(subnet -> subnet.get("zone").word())
                        : List.of(),
                kubelet.get("maxPods").count(),
                kubelet.get("podsPerCore").count(0),
                kubelet.get("kubeReserved")
                        .resources()
                        .plus(kubelet.get("systemReserved").resources()),
                diskSize(object.at("/spec/blockDeviceMappings").elements()));
    }

    /** Pods use the volume that is marked as the root, or else the last one, as on Bottlerocket. */
    private static Quantity diskSize(List<Field> volumes) {
        return volumes.stream()
                .reduce((chosen, next) -> chosen.get("rootVolume").flag() ? chosen : next)
                .map(volume -> volume.at("/ebs/volumeSize"))
                .filter(Field::isPresent)
                .map(Field::quantity)
                .orElse(Quantity.ZERO);
    }

    private static final WatchedKind COMPUTE_CLASS = WatchedKind.global(Kind.COMPUTE_CLASS, "computeclasses")
            .custom("v1")
            .keeps("spec{nodePoolAutoCreation{enabled} autopilot{enabled}}")
            .unknownWithout(GROWTH)
            .readBy((key, object, interner) -> new ComputeClass(
                    key,
                    object.at("/spec/nodePoolAutoCreation/enabled").flag()
                            || object.at("/spec/autopilot/enabled").flag()));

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
            .unknownWithout("whether GKE Autopilot or Fargate creates nodes on demand")
            .readBy((key, object, interner) -> new MutatingWebhooks(
                    key.name(),
                    object.get("webhooks").list(hook -> hook.get("name").text())));

    public static final List<WatchedKind> KINDS =
            List.of(NODE_POOL, NODE_CLAIM, OVERLAY, NODE_CLASS, COMPUTE_CLASS, AUTOSCALER_STATUS, WEBHOOKS);
}
