package io.schedlint.model.storage;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Node;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param className from the beta annotation, else the field
 * @param nodeAffinity empty where it has none
 * @param claimRef the claim that it is bound to or reserved for
 * @param available not being deleted, and in the phase Available or, in a manifest, in none
 * @param released its claim is gone, and no other can bind it until {@code claimRef} is removed
 * @param driver its CSI driver, or the one that replaced its in-tree plugin; empty for others
 * @param handle a digest of the driver's name for it; empty where that is not known
 */
public record PersistentVolume(
        String name,
        Map<String, String> labels,
        String className,
        Quantity size,
        List<String> accessModes,
        String volumeMode,
        String attributesClass,
        List<NodeSelectorTerm> nodeAffinity,
        @Nullable ObjectKey claimRef,
        boolean available,
        boolean released,
        String driver,
        String handle)
        implements ClusterObject {
    /** The order in which volumes are offered to claims. */
    public static final Comparator<PersistentVolume> SMALLEST_FIRST =
            Comparator.comparing(PersistentVolume::size).thenComparing(PersistentVolume::name);

    public static final List<String> ZONE_KEYS =
            List.of(Labels.ZONE, Labels.REGION, Labels.BETA_ZONE, Labels.BETA_REGION);

    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.PERSISTENT_VOLUME, name);
    }

    public PersistentVolume boundTo(ObjectKey claim) {
        return new PersistentVolume(
                name,
                labels,
                className,
                size,
                accessModes,
                volumeMode,
                attributesClass,
                nodeAffinity,
                claim,
                false,
                false,
                driver,
                handle);
    }

    /** Equal for two PersistentVolumes of the same disk, which is attached only once. */
    public String identity() {
        return handle.isEmpty() ? name : "#" + handle;
    }

    /** Whether the node matches its node affinity. */
    public boolean isReachableFrom(Node node) {
        for (NodeSelectorTerm term : nodeAffinity) {
            if (term.matches(node.name(), node.labels())) {
                return true;
            }
        }
        return nodeAffinity.isEmpty();
    }

    /** What its zone and region labels ask of a node. */
    public List<Requirement> zoneRequirements() {
        return ZONE_KEYS.stream()
                // The scheduler skips a label with an empty name in it.
                .filter(key ->
                        !List.of(labels.getOrDefault(key, "").split("__", -1)).contains(""))
                .map(key -> new Requirement(
                        key,
                        Requirement.Operator.IN,
                        List.of(labels.getOrDefault(key, "").split("__"))))
                .toList();
    }

    public PersistentVolume freed() {
        return new PersistentVolume(
                name,
                labels,
                className,
                size,
                accessModes,
                volumeMode,
                attributesClass,
                nodeAffinity,
                null,
                true,
                false,
                driver,
                handle);
    }
}
