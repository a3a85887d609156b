package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param allocatable {@code status.allocatable}, or {@code status.capacity} where that is absent
 * @param devices the extended resources of {@code status.capacity}, where unhealthy ones count too
 * @param provider the scheme of {@code spec.providerID}, such as aws
 * @param osImage {@code status.nodeInfo.osImage}
 * @param sharesDevices whether HAMi has registered on it, which provides resources that the node does not list
 * @param created null where the document has no timestamp
 */
public record Node(
        String name,
        Map<String, String> labels,
        List<Taint> taints,
        boolean cordoned,
        Resources allocatable,
        Resources devices,
        String provider,
        String kubeletVersion,
        @Nullable Instant created,
        String osImage,
        boolean sharesDevices)
        implements ClusterObject {

    private static final List<Requirement> VIRTUAL = List.of(
            Requirement.equal("eks.amazonaws.com/compute-type", "fargate"),
            Requirement.equal("type", "virtual-kubelet"));

    /** A node that does not exist yet, and so reports no operating system. */
    public Node(
            String name,
            Map<String, String> labels,
            List<Taint> taints,
            boolean cordoned,
            Resources allocatable,
            Resources devices,
            String provider,
            String kubeletVersion,
            @Nullable Instant created) {
        this(name, labels, taints, cordoned, allocatable, devices, provider, kubeletVersion, created, "", false);
    }

    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.NODE, name);
    }

    /** This node as {@code kubectl drain} leaves it. */
    public Node drained() {
        return withTaints(
                Stream.concat(
                                taints.stream().filter(taint -> !taint.key().equals(Taint.CORDON.key())),
                                Stream.of(Taint.CORDON))
                        .toList(),
                true);
    }

    public Node withTaints(List<Taint> newTaints, boolean nowCordoned) {
        return new Node(
                name,
                labels,
                newTaints,
                nowCordoned,
                allocatable,
                devices,
                provider,
                kubeletVersion,
                created,
                osImage,
                sharesDevices);
    }

    public Node withLabels(String newName, Map<String, String> newLabels) {
        return new Node(
                newName,
                newLabels,
                taints,
                cordoned,
                allocatable,
                devices,
                provider,
                kubeletVersion,
                created,
                osImage,
                sharesDevices);
    }

    public Node withAllocatable(Resources room) {
        return new Node(
                name,
                labels,
                taints,
                cordoned,
                room,
                devices,
                provider,
                kubeletVersion,
                created,
                osImage,
                sharesDevices);
    }

    /** The platform's name for its pool; empty if it carries none. */
    public String pool() {
        for (String key : Labels.POOL_KEYS) {
            String pool = labels.get(key);
            if (pool != null) {
                return pool;
            }
        }
        return "";
    }

    /** The name under which reports and plans group it: its pool, else its instance type, else empty. */
    public String group() {
        return pool().isEmpty() ? labels.getOrDefault(Labels.INSTANCE_TYPE, "") : pool();
    }

    /** The label that marks a virtual node, which runs no DaemonSet pods; null for a real node. */
    public @Nullable Requirement virtualNodeLabel() {
        return VIRTUAL.stream().filter(mark -> mark.matches(labels)).findFirst().orElse(null);
    }
}
